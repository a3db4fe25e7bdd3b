package com.invaract.beam.internal.run;

import com.invaract.contract.DataType.Member;
import com.invaract.enforcement.spi.Engine;
import com.invaract.enforcement.spi.Settings;
import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.Violation;
import com.invaract.verification.notification.JobInfo;
import com.invaract.verification.spi.Capability;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A Beam pipeline as its run sees it.
 *
 * @param jobName the name that is the same for every run, by which a contract is looked up
 * @param runner the runner that will run the pipeline
 */
public record BeamEngine(
    BeamSettings options,
    JobFiles files,
    String beamVersion,
    @Nullable String jobName,
    String runner,
    String runId,
    long startTimeMs)
    implements Engine {
  /** The name of an Iceberg catalog that the pipeline gives none. */
  public static final String UNNAMED_CATALOG = "beam";

  /** A run that starts now. */
  public BeamEngine(
      BeamSettings options,
      JobFiles files,
      String beamVersion,
      @Nullable String jobName,
      String runner) {
    this(
        options,
        files,
        beamVersion,
        jobName,
        runner,
        UUID.randomUUID().toString(),
        System.currentTimeMillis());
  }

  @Override
  public String name() {
    return options.sdk().title;
  }

  @Override
  public Settings settings() {
    return options.common();
  }

  @Override
  public JobInfo job(@Nullable String jobId, Map<String, String> attributes) {
    return new JobInfo(
        options.sdk().engine,
        beamVersion,
        jobId,
        runId,
        jobName,
        System.getProperty("user.name"),
        startTimeMs,
        Map.of("runner", runner),
        attributes);
  }

  @Override
  public String defaultCatalog() {
    return UNNAMED_CATALOG;
  }

  @Override
  public Optional<List<Member>> columnsOf(CatalogIdentity table) {
    return Optional.empty();
  }

  @Override
  public Map<Capability, String> lacking() {
    return options.sdk().lacking();
  }

  @Override
  public Optional<String> whyNoCheckOnly() {
    return Optional.empty();
  }

  @Override
  public boolean reportsCompletions() {
    return false;
  }

  @Override
  public boolean showsWholeJob() {
    return true;
  }

  @Override
  public String fitRejection(String message, List<Violation> findings) {
    return message;
  }

  @Override
  public void failJob(String message) {
    throw new IllegalStateException("a job that is checked whole fails at its check: " + message);
  }
}
