package com.invaract.verification.notification.kafka;

import com.invaract.verification.notification.NotificationEvent;
import com.invaract.verification.notification.NotificationSink;
import com.invaract.verification.notification.spi.BadSettingException;
import com.invaract.verification.notification.spi.SinkSettings;
import com.invaract.verification.notification.spi.delivery.DeliveryQueue;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Sends each event to a Kafka topic, off the job's threads, with retries and a dead letter. Any
 * property that is not this sink's own is a producer setting.
 */
public final class KafkaNotificationSink implements NotificationSink {
  /** One, so that events reach the producer in order. */
  private static final int THREADS = 1;

  private static final int QUEUE_CAPACITY = 10_000;
  private static final List<String> KEYS = DeliveryQueue.keysWith("topic");
  private static final Pattern TOPIC = Pattern.compile("[a-zA-Z0-9._-]{1,249}");

  private volatile @Nullable DeliveryQueue<NotificationEvent> queue;

  @Override
  public void configure(Map<String, String> properties) {
    SinkSettings settings = new SinkSettings(properties);
    Map<String, Object> producer = ProducerSettings.of(settings, KEYS);
    String topic = settings.required("topic");
    if (!TOPIC.matcher(topic).matches()) {
      throw new BadSettingException(
          "topic", "may hold only letters, digits, '.', '_' and '-', at most 249 of them");
    }
    queue =
        DeliveryQueue.forSink(new KafkaTopic(topic, producer), settings, THREADS, QUEUE_CAPACITY);
  }

  @Override
  public void publish(NotificationEvent event) {
    SinkSettings.configured(queue).publish(event);
  }

  @Override
  public void flush(long timeoutMs) {
    SinkSettings.configured(queue).flush(timeoutMs);
  }
}
