package com.invaract.verification.notification;

import com.invaract.verification.notification.spi.HttpEndpoint;
import com.invaract.verification.notification.spi.SinkSettings;
import com.invaract.verification.notification.spi.delivery.DeliveryQueue;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** POSTs each event to a URL, off the job's threads, with retries and a dead letter. */
public final class HttpNotificationSink implements NotificationSink {
  private static final int THREADS = 4;
  private static final int QUEUE_CAPACITY = 1000;

  private final Function<String, @Nullable String> environment;
  private volatile @Nullable DeliveryQueue<NotificationEvent> queue;

  public HttpNotificationSink() {
    this(System::getenv);
  }

  HttpNotificationSink(Function<String, @Nullable String> environment) {
    this.environment = environment;
  }

  @Override
  public void configure(Map<String, String> properties) {
    SinkSettings settings = new SinkSettings(properties);
    settings.refuseOthers(DeliveryQueue.keysWith(HttpEndpoint.KEYS.toArray(String[]::new)));
    HttpEndpoint<NotificationEvent> endpoint =
        new HttpEndpoint<>(settings, environment, NotificationEvent::toJson);
    queue = DeliveryQueue.forSink(endpoint, settings, THREADS, QUEUE_CAPACITY);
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
