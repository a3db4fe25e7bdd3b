package com.invaract.verification.notification;

import com.invaract.verification.notification.spi.BadSettingException;
import com.invaract.verification.notification.spi.SinkSettings;
import com.invaract.verification.notification.spi.delivery.SafeSink;
import com.invaract.verification.notification.spi.delivery.SinkLoader;
import java.util.List;
import java.util.Optional;

/** Builds the sink that a configuration names. */
public final class NotificationSinkFactory {
  private NotificationSinkFactory() {}

  /**
   * The configured sink, which logs its failures and never throws; empty when it is not enabled.
   *
   * @throws com.invaract.contract.InvalidFileException naming the key that is wrong
   */
  public static Optional<NotificationSink> create(NotificationConfig config) {
    if (!config.enabled()) {
      return Optional.empty();
    }
    SinkSettings settings = config.settings();
    try {
      settings.refuseOthers(
          List.of("sink.enabled", "sink.class", "sink.property.", "openLineage."));
      return Optional.of(
          new SafeSink(
              SinkLoader.load(settings, "sink.class", "sink.property."), config.entries()));
    } catch (BadSettingException e) {
      throw config.invalid(e);
    }
  }
}
