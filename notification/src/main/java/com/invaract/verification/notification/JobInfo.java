package com.invaract.verification.notification;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The job and the run that an event came from.
 *
 * @param jobId the same for every run of the job; null unless the user set it
 * @param runId the engine's id for this run
 * @param attributes the user's {@code job.metadata.*} settings
 */
public record JobInfo(
    String engine,
    String engineVersion,
    @Nullable String jobId,
    @Nullable String runId,
    @Nullable String name,
    @Nullable String user,
    long startTimeMs,
    Map<String, String> engineDetails,
    Map<String, String> attributes) {
  public JobInfo {
    engineDetails = Map.copyOf(engineDetails);
    attributes = Map.copyOf(attributes);
  }
}
