package com.invaract.verification.notification.spi.delivery;

import com.invaract.verification.notification.NotificationEvent;
import com.invaract.verification.notification.NotificationSink;
import com.invaract.verification.notification.spi.FailureMessages;
import com.invaract.verification.notification.spi.SinkThreads;
import com.invaract.verification.notification.spi.TimedFlush;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes any sink harmless: whatever it throws, and a flush that hangs, cost a log line. */
public record SafeSink(NotificationSink delegate, @Nullable Map<String, String> builtFrom)
    implements NotificationSink {
  private static final Logger LOG = LoggerFactory.getLogger(SafeSink.class);

  public static NotificationSink around(NotificationSink sink) {
    return sink instanceof SafeSink ? sink : new SafeSink(sink, null);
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
      LOG.warn("{} did not end its flush within {} ms, and was cut off", this, timeoutMs);
    }
  }

  /** Two are equal when they wrap one sink, or were built from equal configurations. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SafeSink safe && identity().equals(safe.identity());
  }

  @Override
  public int hashCode() {
    return identity().hashCode();
  }

  /** The configuration may hold secrets. */
  @Override
  public String toString() {
    return delegate.getClass().getName();
  }

  private Object identity() {
    return builtFrom == null ? delegate : builtFrom;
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
      return Optional.of(FailureMessages.describe(e));
    }
  }

  private void call(String action, Runnable sinkCall) {
    failureOf(sinkCall).ifPresent(why -> LOG.warn("{} could not {}: {}", this, action, why));
  }
}
