package com.invaract.verification.notification.spi.delivery;

import com.invaract.verification.notification.FileNotificationSink;
import com.invaract.verification.notification.NotificationEvent;
import com.invaract.verification.notification.NotificationSink;
import com.invaract.verification.notification.spi.BadSettingException;
import com.invaract.verification.notification.spi.SinkSettings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the events that could not be delivered: in a sink of their own, or else in the log. */
final class DeadLetterStore {
  private static final Logger LOG = LoggerFactory.getLogger(DeadLetterStore.class);
  private static final String PREFIX = "deadLetter.";
  private static final String CLASS = PREFIX + "class";
  private static final String PATH = PREFIX + "path";

  /** Any other key under the prefix is checked by the dead letter's own sink. */
  static final List<String> KEYS = List.of(PATH, CLASS, PREFIX);

  private final String destination;
  private final @Nullable NotificationSink sink;
  private final AtomicLong saved = new AtomicLong();

  private DeadLetterStore(String destination, @Nullable NotificationSink sink) {
    this.destination = destination;
    this.sink = sink;
  }

  static DeadLetterStore from(SinkSettings settings, String destination) {
    Map<String, String> properties = settings.under(PREFIX);
    if (properties.isEmpty()) {
      return new DeadLetterStore(destination, null);
    }
    properties.remove("class");
    Optional<String> className = settings.optional(CLASS);
    if (className.isEmpty()) {
      checkLocal(new SinkSettings(properties));
    }
    NotificationSink sink =
        className
            .map(name -> SinkLoader.instantiate(CLASS, name))
            .orElseGet(FileNotificationSink::new);
    SinkLoader.configure(sink, CLASS, PREFIX, properties);
    return new DeadLetterStore(destination, sink);
  }

  private static void checkLocal(SinkSettings own) {
    try {
      own.refuseNearMisses(List.of("path", "class"));
    } catch (BadSettingException e) {
      throw e.under(PREFIX);
    }
    if (own.optional("path").filter(SinkLoader::hasScheme).isPresent()) {
      throw new BadSettingException(
          CLASS, "is required when the path has a scheme; set it to " + SinkLoader.HADOOP_SINK);
    }
  }

  void save(NotificationEvent event, String reason) {
    if (sink == null) {
      drop(event, reason + "; no deadLetter.path is set");
      return;
    }
    Optional<String> failure = SafeSink.failureOf(() -> sink.publish(event));
    if (failure.isPresent()) {
      drop(event, reason + "; the dead letter failed too: " + failure.get());
      return;
    }
    // An outage must not flood the log: report the 1st, 2nd, 4th, 8th...
    long count = saved.incrementAndGet();
    if (Long.bitCount(count) == 1) {
      LOG.warn(
          "An event for {} went to the dead letter ({} so far): {}", destination, count, reason);
    }
  }

  void flush(long timeoutMs) {
    long count = saved.getAndSet(0);
    if (count > 0) {
      LOG.warn("{} event(s) for {} went to the dead letter", count, destination);
    }
    if (sink != null) {
      SafeSink.around(sink).flush(timeoutMs);
    }
  }

  private void drop(NotificationEvent event, String reason) {
    LOG.warn("An event for {} was dropped ({}): {}", destination, reason, event.toJson());
  }
}
