package com.invaract.verification.notification.spi.delivery;

import com.invaract.verification.notification.FileNotificationSink;
import com.invaract.verification.notification.NotificationEvent;
import com.invaract.verification.notification.NotificationSink;
import com.invaract.verification.notification.spi.BadSettingException;
import com.invaract.verification.notification.spi.LineFile;
import com.invaract.verification.notification.spi.SinkSettings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the events that could not be delivered: in a sink or a file, or else in the log. */
final class DeadLetterStore<E> {
  private static final Logger LOG = LoggerFactory.getLogger(DeadLetterStore.class);
  private static final String PREFIX = "deadLetter.";
  private static final String CLASS = PREFIX + "class";
  private static final String PATH = PREFIX + "path";
  private static final Optional<String> NO_PATH = Optional.of("no deadLetter.path is set");

  /** Any other key under the prefix is checked by the dead letter's own sink. */
  static final List<String> KEYS = List.of(PATH, CLASS, PREFIX);

  /** Those that only a dead letter in a sink reads. */
  static final List<String> SINK_KEYS = List.of(CLASS, PREFIX);

  private final String destination;
  private final Store<E> store;
  private final AtomicLong saved = new AtomicLong();

  /** Where the events go. */
  private interface Store<E> {
    /** Returns why the event could not be kept, or nothing when it was. */
    Optional<String> keep(E event);

    /** Logs an event that could not be kept. */
    void drop(E event, String reason);

    default void flush(long timeoutMs) {}
  }

  private DeadLetterStore(String destination, Store<E> store) {
    this.destination = destination;
    this.store = store;
  }

  static DeadLetterStore<NotificationEvent> from(SinkSettings settings, String destination) {
    return new DeadLetterStore<>(destination, new InSink(destination, sinkOf(settings)));
  }

  static <E> DeadLetterStore<E> inFile(
      SinkSettings settings, String destination, Function<E, String> json) {
    LineFile file =
        settings.optional(PATH).isEmpty() ? null : LineFile.at(PATH, settings.required(PATH), "");
    return new DeadLetterStore<>(
        destination, new InFile<>(destination, file, json, new AtomicBoolean()));
  }

  private static @Nullable NotificationSink sinkOf(SinkSettings settings) {
    Map<String, String> properties = settings.under(PREFIX);
    if (properties.isEmpty()) {
      return null;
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
    return sink;
  }

  private static void checkLocal(SinkSettings own) {
    try {
      own.refuseNearMisses(List.of("path", "class"));
    } catch (BadSettingException e) {
      throw e.under(PREFIX);
    }
    if (own.optional("path").filter(LineFile::hasScheme).isPresent()) {
      throw new BadSettingException(
          CLASS, "is required when the path has a scheme; set it to " + SinkLoader.HADOOP_SINK);
    }
  }

  void save(E event, String reason) {
    Optional<String> failure = store.keep(event);
    if (failure.isPresent()) {
      store.drop(event, reason + "; " + failure.get());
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
    store.flush(timeoutMs);
  }

  private static Optional<String> attempt(Runnable keep) {
    return SafeSink.failureOf(keep).map(why -> "the dead letter failed too: " + why);
  }

  private record InSink(String destination, @Nullable NotificationSink sink)
      implements Store<NotificationEvent> {
    @Override
    public Optional<String> keep(NotificationEvent event) {
      return sink == null ? NO_PATH : attempt(() -> sink.publish(event));
    }

    @Override
    public void drop(NotificationEvent event, String reason) {
      LOG.warn("An event for {} was dropped ({}): {}", destination, reason, event.toJson());
    }

    @Override
    public void flush(long timeoutMs) {
      if (sink != null) {
        SafeSink.around(sink).flush(timeoutMs);
      }
    }
  }

  /** These events are too large for the log, so only the first loss is logged. */
  private record InFile<E>(
      String destination, @Nullable LineFile file, Function<E, String> json, AtomicBoolean warned)
      implements Store<E> {
    @Override
    public Optional<String> keep(E event) {
      return file == null ? NO_PATH : attempt(() -> file.append(json.apply(event)));
    }

    @Override
    public void drop(E event, String reason) {
      if (!warned.getAndSet(true)) {
        LOG.warn(
            "An event for {} was dropped ({}). Further losses are not logged", destination, reason);
      }
    }
  }
}
