package com.invaract.verification.notification.internal;

import com.invaract.verification.notification.NotificationEvent;
import com.invaract.verification.notification.NotificationSink;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes any sink harmless: whatever it throws, and a flush that hangs, cost a log line. */
public final class SafeSink implements NotificationSink {
  private static final Logger LOG = LoggerFactory.getLogger(SafeSink.class);

  private final NotificationSink delegate;
  private final @Nullable Map<String, String> builtFrom;

  private SafeSink(NotificationSink delegate, @Nullable Map<String, String> builtFrom) {
    this.delegate = delegate;
    this.builtFrom = builtFrom;
  }

  public static NotificationSink around(NotificationSink sink) {
    return sink instanceof SafeSink ? sink : new SafeSink(sink, null);
  }

  public static NotificationSink around(NotificationSink sink, Map<String, String> builtFrom) {
    return new SafeSink(sink, builtFrom);
  }

  /** Whether two sinks are one, or were built from equal configurations. */
  public static boolean sameDestination(NotificationSink first, NotificationSink second) {
    return unwrap(first).equals(unwrap(second))
        || (first instanceof SafeSink one
            && second instanceof SafeSink other
            && one.builtFrom != null
            && one.builtFrom.equals(other.builtFrom));
  }

  /** The sink as it was before {@link #around}, for a caller that must see it fail. */
  public static NotificationSink unwrap(NotificationSink sink) {
    return sink instanceof SafeSink safe ? safe.delegate : sink;
  }

  @Override
  public void configure(Map<String, String> properties) {
    SinkThreads.run(() -> delegate.configure(properties));
  }

  @Override
  public void publish(NotificationEvent event) {
    call("publish a " + event.eventType() + " event", () -> delegate.publish(event));
  }

  @Override
  public void flush(long timeoutMs) {
    if (!TimedFlush.run(() -> call("flush", () -> delegate.flush(timeoutMs)), timeoutMs)) {
      LOG.warn(
          "{} did not end its flush within {} ms, and was cut off",
          delegate.getClass().getName(),
          timeoutMs);
    }
  }

  /** Calls a sink, and describes whatever it throws. */
  public static Optional<String> failureOf(Runnable sinkCall) {
    try {
      SinkThreads.run(sinkCall);
      return Optional.empty();
    } catch (Throwable e) { // A Scala sink can throw anything, and a missing class is an Error.
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      return Optional.of(Failures.describe(e));
    }
  }

  private void call(String action, Runnable sinkCall) {
    failureOf(sinkCall)
        .ifPresent(
            why -> LOG.warn("{} could not {}: {}", delegate.getClass().getName(), action, why));
  }
}
