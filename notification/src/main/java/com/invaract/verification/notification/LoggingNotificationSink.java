package com.invaract.verification.notification;

import com.invaract.verification.notification.spi.SinkSettings;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs each event as one line of JSON, at INFO. */
public final class LoggingNotificationSink implements NotificationSink {
  private static final Logger LOG = LoggerFactory.getLogger(LoggingNotificationSink.class);

  @Override
  public void configure(Map<String, String> properties) {
    new SinkSettings(properties).refuseOthers(List.of());
  }

  @Override
  public void publish(NotificationEvent event) {
    if (LOG.isInfoEnabled()) {
      LOG.info("{}", event.toJson());
    }
  }
}
