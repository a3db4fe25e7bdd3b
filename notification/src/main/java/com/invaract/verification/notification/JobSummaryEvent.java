package com.invaract.verification.notification;

import com.invaract.verification.notification.spi.CanonicalJson;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The totals that a {@code SummarizingNotificationSink} counted over {@code durationMs}. */
public record JobSummaryEvent(
    long timestamp,
    @Nullable JobInfo job,
    Map<String, Object> metadata,
    long totalWrites,
    long checksPassed,
    long checksFailed,
    long checksWarned,
    long totalViolations,
    long durationMs)
    implements NotificationEvent {
  public JobSummaryEvent {
    metadata = CanonicalJson.snapshot(metadata);
  }

  @Override
  public String eventType() {
    return "JOB_SUMMARY";
  }
}
