package com.invaract.cli;

import static java.util.stream.Collectors.joining;

import com.invaract.contract.Position;
import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.notification.ContractInferenceEvent;
import com.invaract.verification.notification.ContractInferenceEvent.SelfCheck;
import com.invaract.verification.notification.ContractValidationEvent;
import com.invaract.verification.notification.DryRunSummaryEvent;
import com.invaract.verification.notification.DryRunSummaryEvent.DraftReview;
import com.invaract.verification.notification.DryRunSummaryEvent.MergeStatus;
import com.invaract.verification.notification.JobInfo;
import com.invaract.verification.notification.JobSummaryEvent;
import com.invaract.verification.notification.NotificationEvent;
import com.invaract.verification.notification.WriteEvent;
import com.invaract.verification.notification.WriteLink;
import com.invaract.verification.notification.WriteLink.LinkedDataset;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The events of one run, as a sink would write them. */
final class Events {
  final List<String> lines = new ArrayList<>();
  private final JobInfo job;

  Events(String jobId, int day) {
    job =
        new JobInfo(
            "spark",
            "3.5.7",
            jobId,
            "run-" + day,
            "app-" + day,
            "etl",
            86_400_000L * day,
            Map.of(),
            Map.of());
  }

  static Path save(Path file, Events... runs) throws IOException {
    return Files.write(file, Stream.of(runs).flatMap(run -> run.lines.stream()).toList());
  }

  /** A whole dry run of one clean write. */
  Events ready(String output, String... inputs) {
    String dataset = "{name: d%s, location: '%s', schema: {fields: [{name: a, type: long}]}}";
    String read =
        IntStream.range(0, inputs.length)
            .mapToObj(i -> dataset.formatted(i, inputs[i]))
            .collect(joining(","));
    String yaml =
        "{id: d, version: 0.1.0, inputs: [%s], outputs: [%s]}"
            .formatted(read, dataset.formatted("", output));
    return inference("INFERRED", SelfCheck.PASSED, yaml)
        .summary(MergeStatus.MERGED, Map.of("INFERRED", 1L));
  }

  Events inference(String status, SelfCheck check, String yaml) {
    List<Violation> violations = check == SelfCheck.FAILED ? List.of(violation("self")) : List.of();
    return add(
        new ContractInferenceEvent(
            now(),
            job,
            Map.of(),
            ContractInferenceEvent.Status.valueOf(status),
            "/out",
            yaml,
            null,
            List.of(),
            check,
            violations,
            null));
  }

  Events summary(MergeStatus merge, Map<String, Long> counts) {
    return add(
        new DryRunSummaryEvent(
            now(),
            job,
            Map.of(),
            counts,
            merge,
            null,
            merge == MergeStatus.CONFLICT ? List.of("they differ") : List.of()));
  }

  /** The summary of a run whose merged draft has these outputs, and any further keys. */
  Events drafted(String outputs, DraftReview review) {
    String yaml = "{id: job, version: 0.1.0, outputs: %s}".formatted(outputs);
    return add(
        new DryRunSummaryEvent(
            now(),
            job,
            Map.of(),
            Map.of("INFERRED_DEGRADED", 1L),
            MergeStatus.MERGED,
            yaml,
            List.of(),
            review));
  }

  static DraftReview review(SelfCheck check, List<String> doubts, String... notes) {
    return new DraftReview(check, List.of(), doubts, List.of(notes));
  }

  Events degraded(String diagnostic) {
    return add(
        new ContractInferenceEvent(
            now(),
            job,
            Map.of(),
            ContractInferenceEvent.Status.INFERRED_DEGRADED,
            "/out",
            null,
            null,
            List.of(diagnostic),
            SelfCheck.PASSED,
            List.of(),
            null));
  }

  /** The check of one write. */
  Events checked(
      ContractValidationEvent.Status status, LinkedDataset target, LinkedDataset... inputs) {
    return add(
        new ContractValidationEvent(
            now(),
            job,
            Map.of(),
            status,
            VerificationResult.of("orders@1.0.0", List.of()),
            null,
            false,
            new WriteLink("id", target, List.of(inputs))));
  }

  Events missingOutput(boolean failsJob) {
    Violation missing = Violation.of(ViolationType.MISSING_OUTPUT, "never written", "Write it.");
    return add(
        new ContractValidationEvent(
            now(),
            job,
            Map.of(),
            ContractValidationEvent.Status.FAILED,
            VerificationResult.of("orders@1.0.0", List.of(missing)),
            null,
            failsJob,
            null));
  }

  Events validation(String status, String... messages) {
    VerificationResult result =
        VerificationResult.of("orders@1.0.0", Stream.of(messages).map(Events::violation).toList());
    return add(
        new ContractValidationEvent(
            now(),
            job,
            Map.of("owner", String.valueOf(job.jobId())),
            ContractValidationEvent.Status.valueOf(status),
            result));
  }

  Events write(String location, CatalogIdentity catalog, WriteEvent.RuntimeViolation... broken) {
    return add(
        new WriteEvent(
            now(),
            job,
            Map.of(),
            "orders@1.0.0",
            location,
            "parquet",
            null,
            null,
            List.of(new WriteEvent.Column("a", "long", true)),
            List.of(),
            catalog,
            null,
            1,
            null,
            null,
            null,
            null,
            null,
            List.of(broken)));
  }

  Events totals(long passed, long failed, long warned) {
    return add(new JobSummaryEvent(now(), job, Map.of(), 0, passed, failed, warned, 0, 1));
  }

  private static Violation violation(String message) {
    return Violation.of(ViolationType.MISSING_OUTPUT_FIELD, message, "Add it.")
        .withPosition(new Position("orders.yaml", 12));
  }

  private long now() {
    return job.startTimeMs() + lines.size();
  }

  private Events add(NotificationEvent event) {
    lines.add(event.toJson());
    return this;
  }
}
