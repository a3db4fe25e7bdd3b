package com.invaract.sparkadapter.notification;

import com.invaract.verification.notification.NotificationEvent;
import com.invaract.verification.notification.NotificationSink;
import com.invaract.verification.notification.spi.SinkSettings;
import com.invaract.verification.notification.spi.delivery.DeliveryQueue;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Saves each event as a file of its own on any Hadoop file system, off the job's threads. */
public final class HadoopFsNotificationSink implements NotificationSink {
  private static final int THREADS = 4;

  /** Room for all that another sink's queue held, when this one is its dead letter. */
  private static final int QUEUE_CAPACITY = 20_000;

  private volatile @Nullable DeliveryQueue<NotificationEvent> queue;

  @Override
  public void configure(Map<String, String> properties) {
    SinkSettings settings = new SinkSettings(properties);
    settings.refuseOthers(DeliveryQueue.keysWith("path", "hadoop."));
    queue = DeliveryQueue.forSink(EventDirectory.of(settings), settings, THREADS, QUEUE_CAPACITY);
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
