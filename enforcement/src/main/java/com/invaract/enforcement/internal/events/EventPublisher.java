package com.invaract.enforcement.internal.events;

import com.invaract.verification.VerificationResult;
import com.invaract.verification.notification.ContractValidationEvent;
import com.invaract.verification.notification.ContractValidationEvent.Status;
import com.invaract.verification.notification.JobInfo;
import com.invaract.verification.notification.NotificationEvent;
import com.invaract.verification.notification.NotificationSink;
import com.invaract.verification.notification.WriteLink;
import com.invaract.verification.notification.spi.SinkThreads;
import com.invaract.verification.notification.spi.delivery.SafeSink;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where a run's events go, and what each says about the job. */
public final class EventPublisher {
  static final long FLUSH_MILLIS = 10_000;

  private final @Nullable NotificationSink sink;
  private final JobInfo job;
  private final AtomicLong lastTimestamp = new AtomicLong();
  private final WriteLinks links = new WriteLinks();
  private volatile @Nullable RunListener listener;
  private volatile @Nullable String contractDigest;

  public EventPublisher(Optional<NotificationSink> sink, JobInfo job) {
    this.sink = sink.map(SafeSink::around).orElse(null);
    this.job = job;
  }

  public Optional<NotificationSink> sink() {
    return Optional.ofNullable(sink);
  }

  /** Names the contract in force on every later event. */
  public void setContractDigest(String digest) {
    contractDigest = digest;
  }

  public void setListener(RunListener listener) {
    this.listener = listener;
  }

  public Optional<RunListener> listener() {
    return Optional.ofNullable(listener);
  }

  public WriteLinks links() {
    return links;
  }

  public @Nullable String contractDigest() {
    return contractDigest;
  }

  public JobInfo job() {
    return job;
  }

  /** The time, made unique: two events that are equal in all else would share an id. */
  public long timestamp() {
    long now = System.currentTimeMillis();
    return lastTimestamp.updateAndGet(last -> Math.max(now, last + 1));
  }

  /** The event is built only when there is a sink, and never for a sink's own write. */
  public void publish(Supplier<NotificationEvent> event) {
    if (sink != null && !SinkThreads.isCurrent()) {
      sink.publish(event.get());
    }
  }

  public void validation(VerificationResult result, Status status, Map<String, Object> metadata) {
    validation(result, status, metadata, false, null);
  }

  public void validation(
      VerificationResult result,
      Status status,
      Map<String, Object> metadata,
      boolean failsJob,
      @Nullable WriteLink link) {
    publish(
        () ->
            new ContractValidationEvent(
                timestamp(), job, metadata, status, result, contractDigest, failsJob, link));
  }

  public void flush() {
    sink().ifPresent(destination -> destination.flush(FLUSH_MILLIS));
  }
}
