package com.invaract.verification.notification.testing;

import com.invaract.contract.DatasetType;
import com.invaract.contract.Position;
import com.invaract.contract.SaveMode;
import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.notification.ContractInferenceEvent;
import com.invaract.verification.notification.ContractValidationEvent;
import com.invaract.verification.notification.DryRunSummaryEvent;
import com.invaract.verification.notification.JobInfo;
import com.invaract.verification.notification.JobSummaryEvent;
import com.invaract.verification.notification.NotificationEvent;
import com.invaract.verification.notification.WriteEvent;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** One event of each kind, with every field filled. */
public final class Events {
  public static final String CONTRACT = "orders_daily@1.2.0";
  public static final JobInfo JOB =
      new JobInfo(
          "spark",
          "3.5.7",
          "orders_nightly",
          "local-1767225600500",
          "orders",
          "etl",
          1767225600000L,
          Map.of("master", "local[2]", "deployMode", "client"),
          Map.of("dag", "daily"));
  public static final Map<String, Object> METADATA = Map.of("owner", "sales");

  private static final long NOW = 1767225609000L;
  private static final String DRAFT =
      """
      id: orders_nightly
      version: 0.1.0
      status: draft
      outputs:
        - name: totals
          location: /lake/totals
          schema:
            fields:
              - {name: total, type: long, required: true}
      """;
  private static final Violation MISMATCH =
      Violation.of(
              ViolationType.OUTPUT_FIELD_TYPE_MISMATCH,
              "'total' is a string, not a long",
              "Cast 'total' to long.")
          .withLocation("file:/lake/totals")
          .withColumn("total")
          .withValues("long", "string")
          .withPosition(new Position("contract.yaml", 12));

  private Events() {}

  public static List<NotificationEvent> all() {
    return List.of(
        check(ContractValidationEvent.Status.PASSED),
        check(ContractValidationEvent.Status.FAILED),
        write(3),
        new JobSummaryEvent(NOW, JOB, METADATA, 1, 1, 0, 0, 0, 9000),
        inference(ContractInferenceEvent.Status.INFERRED),
        new DryRunSummaryEvent(
            NOW,
            JOB,
            METADATA,
            Map.of("INFERRED", 1L),
            DryRunSummaryEvent.MergeStatus.MERGED,
            DRAFT,
            List.of()));
  }

  public static ContractValidationEvent check(ContractValidationEvent.Status status) {
    return new ContractValidationEvent(
        NOW,
        JOB,
        METADATA,
        status,
        VerificationResult.of(
            CONTRACT,
            status == ContractValidationEvent.Status.PASSED ? List.of() : List.of(MISMATCH)));
  }

  public static WriteEvent write(long rows) {
    return new WriteEvent(
        NOW,
        JOB,
        METADATA,
        CONTRACT,
        "file:/lake/totals",
        "delta",
        SaveMode.APPEND,
        null,
        List.of(new WriteEvent.Column("total", "long", false)),
        List.of(),
        new CatalogIdentity("delta", "spark_catalog", null, List.of("sales"), "totals"),
        DatasetType.DATA_ASSET,
        980,
        rows,
        1324L,
        1L,
        7L,
        null,
        List.of());
  }

  /** Writes that differ from each other, and so in their ids. */
  public static List<NotificationEvent> writes(int count) {
    return IntStream.range(0, count).<NotificationEvent>mapToObj(Events::write).toList();
  }

  public static ContractInferenceEvent inference(ContractInferenceEvent.Status status) {
    return new ContractInferenceEvent(
        NOW,
        JOB,
        METADATA,
        status,
        "/lake/totals",
        DRAFT,
        null,
        List.of(),
        ContractInferenceEvent.SelfCheck.PASSED,
        List.of(),
        null);
  }

  public static List<String> idsOf(List<? extends NotificationEvent> events) {
    return events.stream().map(NotificationEvent::eventId).toList();
  }
}
