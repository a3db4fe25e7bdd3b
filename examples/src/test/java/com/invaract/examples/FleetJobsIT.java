package com.invaract.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.invaract.examples.FleetJob.Edit;
import com.invaract.verification.ContractViolationException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Takes whole jobs from a dry run to enforcement, with their drafts unedited, and breaks them. */
class FleetJobsIT {
  private static final String SATURDAY = "2026-03-07";
  private static final String SUNDAY = "2026-03-08";
  private static final String MONDAY = "2026-03-09";
  private static final String WEEKLY = "weekly_report";

  private static Fleet fleet;

  private final Map<String, JsonNode> report = new HashMap<>();
  private final Map<String, List<Row>> lastRead = new HashMap<>();

  @BeforeAll
  static void createTheLake() throws IOException {
    // A draft may take a random number in the name for a timestamp or an id.
    String name =
        new Random().ints(8, 'g', 'z').mapToObj(Character::toString).collect(Collectors.joining());
    fleet = new Fleet(Files.createDirectory(Path.of("target", "fleet-" + name).toAbsolutePath()));
    fleet.load(SATURDAY, "tables", "more-tables", "orders");
  }

  @AfterAll
  static void stopSpark() {
    fleet.close();
  }

  /** The steps build on each other, in this order. */
  @TestFactory
  List<DynamicTest> rollout() {
    List<DynamicTest> steps = new ArrayList<>();
    steps.add(dynamicTest("the dry runs give each job a contract", this::draft));
    for (FleetJob job : FleetJob.ALL) {
      steps.add(dynamicTest(job.name() + " is ready", () -> isReady(job)));
    }
    steps.add(dynamicTest("the next day's data arrives", this::loadMonday));
    for (FleetJob job : FleetJob.ALL) {
      steps.add(dynamicTest(job.name() + " passes the next day", () -> passes(job)));
      for (Edit edit : job.edits()) {
        steps.add(dynamicTest(job.name() + ": " + edit.what(), () -> isCaught(job, edit)));
      }
    }
    steps.add(dynamicTest("checkOnly finds a wrong input before a drop", this::checkOnly));
    return steps;
  }

  private void draft() throws Exception {
    // Only a run without the weekly output shows that it is optional.
    fleet.run(WEEKLY, script(WEEKLY), SATURDAY);
    fleet.load(SUNDAY, "orders", "more-data");
    for (FleetJob job : FleetJob.ALL) {
      fleet.run(job.name(), script(job.name()), SUNDAY);
    }
    report.putAll(fleet.report());
    Script merge = fleet.mergeDrafts();
    assertThat(merge.status()).as(merge.output()).isZero();
  }

  private void isReady(FleetJob job) {
    JsonNode result = report.get(job.name());
    assertThat(result.get("status").asText()).as(result.toPrettyString()).isEqualTo("READY");
  }

  private void loadMonday() throws IOException {
    fleet.load(MONDAY, "orders", "more-data");
    assertThat(fleet.rows("raw.orders WHERE dt = '${day}'", MONDAY)).hasSize(4);
  }

  private void passes(FleetJob job) throws IOException {
    fleet.run(
        job.name(), script(job.name()), MONDAY, "rejectUndeclaredInputs", "rejectUndeclaredFields");
    assertThat(fleet.findings()).isEmpty();
    for (String output : job.outputs()) {
      lastRead.put(output, fleet.rows(output, MONDAY));
      assertThat(lastRead.get(output)).as(output).isNotEmpty();
    }
  }

  /** The edited job runs the day again, with no option on, so it should lose no row. */
  private void isCaught(FleetJob job, Edit edit) throws IOException {
    String edited = script(job.name()).replaceAll(edit.regex(), edit.replacement());
    String day = job.name().equals(WEEKLY) ? SUNDAY : MONDAY;

    Throwable thrown = catchThrowable(() -> fleet.run(job.name(), edited, day));

    if (edit.stops()) {
      assertThat(thrown).isInstanceOf(ContractViolationException.class);
    } else {
      assertThat(thrown).isNull();
    }
    assertThat(fleet.findings()).contains(edit.published());
    for (String output : job.outputs()) {
      List<Row> before = lastRead.get(output);
      if (edit.stops()) {
        assertThat(fleet.rows(output, MONDAY)).as(output).containsAll(before);
      } else {
        assertThat(fleet.rows(output, MONDAY)).as(output).hasSameSizeAs(before);
      }
    }
  }

  /** {@code finish} waives no wrong input, so a real run would leave this table dropped. */
  private void checkOnly() throws IOException {
    String edited = script("dbt_table").replace("raw.orders", "raw.orders_sample");

    assertThatThrownBy(() -> fleet.run("dbt_table", edited, MONDAY, "checkOnly"))
        .hasMessageContaining("[MISSING_INPUT]");
    assertThat(fleet.rows("analytics.customer_value", MONDAY)).hasSize(3);
  }

  private static String script(String job) throws IOException {
    return Fleet.script("jobs/" + job);
  }
}
