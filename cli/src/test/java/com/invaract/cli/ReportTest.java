package com.invaract.cli;

import static com.invaract.cli.Invocation.invaract;
import static com.invaract.verification.notification.ContractInferenceEvent.SelfCheck.FAILED;
import static com.invaract.verification.notification.ContractInferenceEvent.SelfCheck.PASSED;
import static com.invaract.verification.notification.DryRunSummaryEvent.MergeStatus.CONFLICT;
import static com.invaract.verification.notification.DryRunSummaryEvent.MergeStatus.MERGED;
import static com.invaract.verification.notification.DryRunSummaryEvent.MergeStatus.NO_DRAFTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.notification.ContractValidationEvent.Status;
import com.invaract.verification.notification.WriteEvent;
import com.invaract.verification.notification.WriteLink.LinkedDataset;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ReportTest {
  private static final Map<String, Long> ONE = Map.of("INFERRED", 1L);

  @TempDir Path folder;

  private static Events run() {
    return new Events("job", 1);
  }

  private Invocation report(Events... runs) throws IOException {
    return invaract("report", "--format=json", Events.save(folder.resolve("events.jsonl"), runs));
  }

  static Stream<Arguments> runs() {
    return Stream.of(
        arguments(run().ready("/out"), "READY", ""),
        arguments(
            run().inference("INFERRED", FAILED, null).summary(MERGED, ONE),
            "BLOCKED",
            "SELF_CHECK"),
        arguments(
            run().inference("INFERRED_DEGRADED", PASSED, null),
            "BLOCKED",
            "INFERRED_DEGRADED EVENTS_MISSING"),
        arguments(
            run().inference("INFERRED", PASSED, null).summary(CONFLICT, ONE),
            "BLOCKED",
            "CONFLICT"),
        arguments(
            run().summary(NO_DRAFTS, Map.of("SKIPPED_UNRECOGNIZED", 1L)),
            "BLOCKED",
            "SKIPPED_UNRECOGNIZED"),
        arguments(run().summary(NO_DRAFTS, Map.of()), "UNKNOWN", "NO_WRITES_OBSERVED"),
        arguments(run().summary(MERGED, ONE), "UNKNOWN", "EVENTS_MISSING"),
        arguments(run().inference("INFERRED", PASSED, null), "UNKNOWN", "EVENTS_MISSING"),
        arguments(run().write("/out", null), "UNKNOWN", "EVENTS_MISSING"),
        arguments(run().validation("PASSED").write("/out", null), "PASSING", ""),
        arguments(
            run().validation("WARNED", "x").validation("PASSED"),
            "BLOCKED",
            "MISSING_OUTPUT_FIELD"),
        arguments(
            run().validation("PASSED").validation("FAILED", "x"),
            "FAILING",
            "MISSING_OUTPUT_FIELD"),
        arguments(
            run()
                .validation("PASSED")
                .write("/out", null, new WriteEvent.RuntimeViolation("a", "range(gte=0)", 3)),
            "BLOCKED",
            "RUNTIME_DATA_QUALITY_VIOLATION"),
        arguments(run().totals(1, 0, 0), "PASSING", ""),
        arguments(run().totals(1, 0, 1), "BLOCKED", "CHECK_NOT_PASSED"),
        arguments(run().totals(1, 1, 0), "FAILING", "CHECK_NOT_PASSED"));
  }

  @ParameterizedTest
  @MethodSource("runs")
  void judgesARun(Events run, String status, String blockers) throws IOException {
    Invocation report = report(run);
    assertThat(report.json().at("/results/0/status").asText()).isEqualTo(status);
    assertThat(String.join(" ", report.findings()).replace("error ", "")).isEqualTo(blockers);
    assertThat(report.status()).isEqualTo(blockers.isEmpty() ? 0 : 1);
  }

  static Stream<Arguments> runsWithNotes() {
    String output = "[{name: o, location: /out}]";
    Map<String, Long> degraded = Map.of("INFERRED_DEGRADED", 1L);
    return Stream.of(
        arguments(
            run().degraded("renames").drafted(output, Events.review(PASSED, List.of(), "swap")),
            "READY",
            "note DRAFT_NOTE"),
        arguments(
            run().drafted(output, Events.review(PASSED, List.of("an RDD"))),
            "BLOCKED",
            "error INFERRED_DEGRADED"),
        arguments(
            run().drafted(output, Events.review(FAILED, List.of())), "BLOCKED", "error SELF_CHECK"),
        arguments(
            run().degraded("row-level DML (MERGE): x").summary(MERGED, degraded),
            "READY",
            "note DRAFT_NOTE"),
        arguments(
            run().degraded("row-level DML (DELETE): x").summary(MERGED, degraded),
            "BLOCKED",
            "error INFERRED_DEGRADED"),
        arguments(run().missingOutput(false).totals(0, 1, 0), "PASSING", "warning MISSING_OUTPUT"),
        arguments(run().missingOutput(true), "FAILING", "error MISSING_OUTPUT"),
        arguments(
            run().missingOutput(false).validation("FAILED", "x"),
            "FAILING",
            "error MISSING_OUTPUT_FIELD error MISSING_OUTPUT"));
  }

  @ParameterizedTest
  @MethodSource("runsWithNotes")
  void tellsNotesFromBlockers(Events run, String status, String findings) throws IOException {
    for (int order = 0; order < 2; order++) {
      Collections.reverse(run.lines);
      Invocation report = report(run);
      assertThat(report.json().at("/results/0/status").asText()).isEqualTo(status);
      assertThat(String.join(" ", report.findings())).isEqualTo(findings);
    }
  }

  @Test
  void aPatternIsOneDatasetAndScratchIsLeftOut() throws IOException {
    CatalogIdentity tmp = new CatalogIdentity("hive", "spark_catalog", null, List.of("db"), "tmp");
    String draft =
        "[{name: a, location: '/e/t_{date}', stagedAt: ['/e/_tmp_*']}, {name: m, location: '/m/**'}],"
            + " enforcement: {scratch: [db.tmp]}";
    Invocation report =
        report(
            run().ready("db.tmp", "/in").drafted(draft, Events.review(PASSED, List.of())),
            new Events("job", 2)
                .write("file:/e/t_20261225", null)
                .write("file:/e/t_20261226", null)
                .write("file:/e/_tmp_x", null)
                .write("file:/m/stages/0/data", null)
                .write("file:/wh/tmp", tmp));
    assertThat(report.json().get("lineage").findValuesAsText("dataset"))
        .containsExactly("/e/t_{date}", "/in", "/m/**");
  }

  @Test
  void theLatestRunDecidesInAnyOrderAndDuplicatesCountOnce() throws IOException {
    List<String> lines = new ArrayList<>(new Events("job", 20).ready("/out").lines);
    for (int day = 1; day < 10; day++) {
      lines.addAll(new Events("job", day).validation("FAILED", "x").lines);
    }
    lines.addAll(List.copyOf(lines));
    for (int seed = 0; seed < 10; seed++) {
      Collections.shuffle(lines, new Random(seed));
      Invocation report =
          invaract("report", "--format=json", Files.write(folder.resolve("events"), lines));
      JsonNode json = report.json();
      assertThat(report.findings()).containsExactly("warning EARLIER_RUN");
      assertThat(
              Stream.of(
                      "/results/0/status",
                      "/results/0/runs",
                      "/events",
                      "/duplicates",
                      "/violations/MISSING_OUTPUT_FIELD")
                  .map(path -> json.at(path).asText()))
          .containsExactly("READY", "10", "11", "11", "9");
    }
  }

  @Test
  void knowsAJobWithoutAnIdByItsContract() throws IOException {
    Invocation report =
        report(new Events(null, 1).validation("PASSED"), new Events(null, 2).validation("PASSED"));
    assertThat(report.json().findValuesAsText("name")).containsExactly("orders");
  }

  @Test
  void drawsTheLineageOfEnforcedJobsWithoutADraft() throws IOException {
    Events enforced =
        new Events("job", 1)
            .checked(
                Status.PASSED,
                new LinkedDataset("file:/wh/t_new", "spark_catalog.dw.t_new", "dw.t"),
                new LinkedDataset("file:/in/feed_7", null, "/in/feed_*"),
                new LinkedDataset("file:/wh/orders", "spark_catalog.src.orders", "/wh/orders"),
                new LinkedDataset("file:/in/undeclared/dt=1", null, null))
            .checked(
                Status.FAILED,
                new LinkedDataset("file:/wrong", null, null),
                new LinkedDataset("file:/in/x", null, null));
    assertThat(report(enforced).json().get("lineage").findValuesAsText("dataset"))
        .containsExactly("/in/feed_*", "/in/undeclared", "dw.t", "src.orders");
  }

  @Test
  void joinsTheSpellingsOfADataset() throws IOException {
    CatalogIdentity table =
        new CatalogIdentity("hive", "spark_catalog", null, List.of("Sales"), "orders");
    Invocation report =
        report(
            new Events("a", 1).write("s3a://wh/orders/dt=1", table).write("file:/tmp/x/dt=2", null),
            new Events("b", 1).ready("jdbc:mysql://me:hunter2@db/shop/t", "sales.orders", "/tmp/x"),
            new Events("c", 1).ready("/c", "s3://wh/orders"));
    assertThat(report.json().get("lineage").findValuesAsText("dataset"))
        .containsExactly(
            "/tmp/x",
            "sales.orders",
            "/tmp/x",
            "jdbc:mysql://db/shop/t",
            "sales.orders",
            "/c",
            "sales.orders");
  }

  @Test
  void saysWhatTheLineageLeavesOut() throws IOException {
    Events busy = new Events("busy", 1).validation("PASSED");
    IntStream.range(0, 300).forEach(i -> busy.write("/out/" + i, null));
    Invocation report =
        report(busy, run().inference("INFERRED", PASSED, "id: [").summary(MERGED, ONE));
    assertThat(report.json().get("lineage")).hasSize(200);
    assertThat(report.findings()).containsExactly("warning LEFT_OUT", "warning LEFT_OUT");
  }

  @Test
  void refusesMoreJobsThanItCanHold() throws IOException {
    List<String> lines =
        IntStream.rangeClosed(0, 20_000)
            .mapToObj("{\"eventType\":\"WRITE\",\"job\":{\"name\":\"%s\"}}"::formatted)
            .toList();
    Invocation report = invaract("report", Files.write(folder.resolve("events"), lines));
    assertThat(report.status()).isEqualTo(2);
    assertThat(report.err()).contains("events:20001", "spark.invaract.jobId");
  }
}
