package com.invaract.sparkadapter.internal.run;

import com.invaract.sparkadapter.internal.settings.Settings;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.internal.identity.Locations;
import com.invaract.verification.notification.ContractValidationEvent;
import com.invaract.verification.notification.JobInfo;
import com.invaract.verification.notification.NotificationEvent;
import com.invaract.verification.notification.NotificationSink;
import com.invaract.verification.notification.internal.SafeSink;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.apache.spark.SparkContext;
import org.jspecify.annotations.Nullable;

/** Where an application's events go, and what each says about the job. */
public final class Events {
  public static final long FLUSH_MILLIS = 10_000;

  private final @Nullable NotificationSink sink;
  private final JobInfo job;
  private final AtomicLong lastTimestamp = new AtomicLong();

  public Events(@Nullable NotificationSink sink, SparkContext context, Settings settings) {
    this.sink = sink == null ? null : SafeSink.around(sink);
    this.job =
        new JobInfo(
            "spark",
            context.version(),
            settings.get(Settings.Text.JOB_ID).orElse(null),
            context.applicationId(),
            context.appName(),
            context.sparkUser(),
            context.startTime(),
            Map.of(
                "master", Locations.service(context.master()), "deployMode", context.deployMode()),
            settings.get(Settings.Group.JOB_METADATA));
  }

  public boolean hasSink() {
    return sink != null;
  }

  public Optional<NotificationSink> sink() {
    return Optional.ofNullable(sink);
  }

  public JobInfo job() {
    return job;
  }

  /**
   * Now, but never the same twice: events that differ in nothing else would share an id, and count
   * as one.
   */
  public long timestamp() {
    long now = System.currentTimeMillis();
    return lastTimestamp.updateAndGet(last -> Math.max(now, last + 1));
  }

  /** The event is built only when there is a sink. */
  public void publish(Supplier<NotificationEvent> event) {
    if (sink != null) {
      sink.publish(event.get());
    }
  }

  public void validation(
      VerificationResult result,
      ContractValidationEvent.Status status,
      Map<String, Object> metadata) {
    publish(() -> new ContractValidationEvent(timestamp(), job, metadata, status, result));
  }

  void flush() {
    if (sink != null) {
      sink.flush(FLUSH_MILLIS);
    }
  }
}
