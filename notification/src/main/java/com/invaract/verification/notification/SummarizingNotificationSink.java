package com.invaract.verification.notification;

import com.invaract.verification.notification.spi.delivery.SafeSink;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Passes every event on, and counts checks and writes for {@link #publishSummary}. */
public final class SummarizingNotificationSink implements NotificationSink {
  private final NotificationSink delegate;

  // Guarded by this.
  private final Map<ContractValidationEvent.Status, Long> checks =
      new EnumMap<>(ContractValidationEvent.Status.class);
  private long writes;
  private long violations;
  private long sinceNanos = System.nanoTime();
  private @Nullable JobInfo job;
  private Map<String, Object> metadata = Map.of();

  public SummarizingNotificationSink(NotificationSink delegate) {
    this.delegate = delegate;
  }

  @Override
  public void configure(Map<String, String> properties) {
    delegate.configure(properties);
  }

  @Override
  public void publish(NotificationEvent event) {
    count(event);
    delegate.publish(event);
  }

  /** Publishes the totals since the last call, or since construction. It never throws. */
  public void publishSummary() {
    SafeSink.around(delegate).publish(takeSummary());
  }

  @Override
  public void flush(long timeoutMs) {
    delegate.flush(timeoutMs);
  }

  private synchronized void count(NotificationEvent event) {
    job = event.job();
    metadata = event.metadata();
    if (event instanceof ContractValidationEvent check) {
      checks.merge(check.status(), 1L, Long::sum);
      violations += check.result().violations().size();
    } else if (event instanceof WriteEvent) {
      writes++;
    }
  }

  private synchronized JobSummaryEvent takeSummary() {
    long now = System.nanoTime();
    JobSummaryEvent summary =
        new JobSummaryEvent(
            System.currentTimeMillis(),
            job,
            metadata,
            writes,
            checks.getOrDefault(ContractValidationEvent.Status.PASSED, 0L),
            checks.getOrDefault(ContractValidationEvent.Status.FAILED, 0L),
            checks.getOrDefault(ContractValidationEvent.Status.WARNED, 0L),
            violations,
            TimeUnit.NANOSECONDS.toMillis(now - sinceNanos));
    checks.clear();
    writes = 0;
    violations = 0;
    sinceNanos = now;
    return summary;
  }
}
