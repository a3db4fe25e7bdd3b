package com.invaract.verification.notification;

import com.invaract.verification.notification.spi.EventDestination;
import com.invaract.verification.notification.spi.RetryPolicy;
import com.invaract.verification.notification.spi.delivery.SafeSink;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tries a sink that throws again, on the calling thread, and at last gives the event to a
 * dead-letter sink. The HTTP, Kafka and Hadoop sinks retry by themselves and need none of this.
 */
public final class RetryingNotificationSink implements NotificationSink {
  private static final Logger LOG = LoggerFactory.getLogger(RetryingNotificationSink.class);

  private final NotificationSink delegate;
  private final NotificationSink deadLetter;
  private final RetryPolicy retries;

  /** Three attempts, 100 and 200 ms apart. */
  public RetryingNotificationSink(NotificationSink delegate, NotificationSink deadLetter) {
    this(delegate, deadLetter, 3, 100, 2);
  }

  /** No wait is longer than five seconds, or than the first if that is longer. */
  public RetryingNotificationSink(
      NotificationSink delegate,
      NotificationSink deadLetter,
      int maxAttempts,
      long initialBackoffMs,
      double backoffMultiplier) {
    // What the factory returns hides the very failures that are to be retried.
    this.delegate = SafeSink.unwrap(delegate);
    this.deadLetter = SafeSink.around(deadLetter);
    this.retries =
        new RetryPolicy(
            maxAttempts,
            initialBackoffMs,
            backoffMultiplier,
            Math.max(initialBackoffMs, RetryPolicy.DEFAULT_MAX_MS));
  }

  @Override
  public void configure(Map<String, String> properties) {
    delegate.configure(properties);
  }

  @Override
  public void publish(NotificationEvent event) {
    Optional<String> failure = retries.run(() -> attempt(event));
    if (failure.isPresent()) {
      String sink = delegate.getClass().getName();
      LOG.warn("An event for {} went to the dead letter: {}", sink, failure.get());
      deadLetter.publish(event);
    }
  }

  @Override
  public void flush(long timeoutMs) {
    SafeSink.around(delegate).flush(timeoutMs);
    deadLetter.flush(timeoutMs);
  }

  private EventDestination.SendResult attempt(NotificationEvent event) {
    return SafeSink.failureOf(() -> delegate.publish(event))
        .<EventDestination.SendResult>map(reason -> new EventDestination.Retry(reason, 0))
        .orElse(EventDestination.SendResult.DELIVERED);
  }
}
