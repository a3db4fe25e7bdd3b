package com.invaract.verification.notification.internal;

import com.invaract.verification.notification.NotificationEvent;
import com.invaract.verification.notification.NotificationSink;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes any sink harmless: whatever it throws costs a log line. */
public final class SafeSink implements NotificationSink {
  private static final Logger LOG = LoggerFactory.getLogger(SafeSink.class);

  private final NotificationSink delegate;

  private SafeSink(NotificationSink delegate) {
    this.delegate = delegate;
  }

  public static NotificationSink around(NotificationSink sink) {
    return sink instanceof SafeSink ? sink : new SafeSink(sink);
  }

  /** The sink as it was before {@link #around}, for a caller that must see it fail. */
  public static NotificationSink unwrap(NotificationSink sink) {
    return sink instanceof SafeSink safe ? safe.delegate : sink;
  }

  @Override
  public void configure(Map<String, String> properties) {
    delegate.configure(properties);
  }

  @Override
  public void publish(NotificationEvent event) {
    try {
      delegate.publish(event);
    } catch (Throwable e) { // A Scala sink can throw anything, and a missing class is an Error.
      log("publish a " + event.eventType() + " event", e);
    }
  }

  @Override
  public void flush(long timeoutMs) {
    try {
      delegate.flush(timeoutMs);
    } catch (Throwable e) {
      log("flush", e);
    }
  }

  private void log(String action, Throwable failure) {
    if (failure instanceof InterruptedException) {
      Thread.currentThread().interrupt();
    }
    LOG.warn(
        "{} could not {}: {}", delegate.getClass().getName(), action, Failures.describe(failure));
  }
}
