package com.invaract.sparkadapter.internal.connector;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.in;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT_FIELD;
import static com.invaract.verification.ViolationType.RUNTIME_DATA_QUALITY_VIOLATION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.invaract.sparkadapter.testing.Cases;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.Technology;
import com.invaract.verification.Violation;
import com.invaract.verification.notification.ContractValidationEvent;
import com.invaract.verification.notification.DryRunSummaryEvent;
import com.invaract.verification.notification.WriteEvent;
import com.invaract.verification.notification.testing.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Runs every cell of the table of writes in docs/connectors.md: rejected, guarded, drafted, only
 * checked, written.
 */
class WriteShapeTest {
  private static final List<String> HEADING =
      List.of("Operation", "Files", "Hive serde", "Delta", "Iceberg", "JDBC", "Other V2");

  private static final List<Technology> COLUMNS = List.of(Technology.values());

  @RegisterExtension final Job job = new Job().interpreted().strict();

  /** The id of the row that the current case writes. */
  private long marker = 100;

  private final Set<Technology> withTable = new HashSet<>();

  @TestFactory
  @Tag("core")
  Stream<DynamicTest> oneCellOfEachRowOfTheDocumentedTable() throws IOException {
    return cells(true);
  }

  @TestFactory
  Stream<DynamicTest> everyOtherCell() throws IOException {
    return cells(false);
  }

  private Stream<DynamicTest> cells(boolean core) throws IOException {
    List<List<String>> rows =
        Files.readAllLines(Checkout.file("docs/connectors.md")).stream()
            .map(line -> Cases.cells(line.replaceAll("^\\||\\|$", "")))
            .dropWhile(cells -> !cells.equals(HEADING))
            .skip(2)
            .takeWhile(cells -> cells.size() == HEADING.size())
            .toList();
    assertThat(rows)
        .extracting(row -> row.get(0))
        .containsExactlyElementsOf(WriteShape.ALL.stream().map(WriteShape::label).toList());

    List<DynamicTest> tests = new ArrayList<>();
    for (Technology technology : Technology.values()) {

      for (int i = 0; i < rows.size(); i++) {
        WriteShape shape = WriteShape.ALL.get(i);
        String cell = rows.get(i).get(COLUMNS.indexOf(technology) + 1);
        assertThat(cell).isIn("checked", "-");
        if (core != (technology == inCore(rows.get(i), i))) {
          continue;
        }
        tests.add(
            DynamicTest.dynamicTest(
                technology + " " + shape.label() + ": " + cell,
                () -> run(technology, shape, cell.equals("checked"))));
      }
    }
    return tests.stream();
  }

  /** The rows take turns among the kinds of table that this Spark has and can write that way. */
  private static Technology inCore(List<String> row, int turn) {
    List<Technology> able =
        COLUMNS.stream()
            .filter(
                each -> each.isInstalled() && row.get(COLUMNS.indexOf(each) + 1).equals("checked"))
            .toList();
    return able.isEmpty() ? null : able.get(turn % able.size());
  }

  private void run(Technology technology, WriteShape shape, boolean offered) {
    if (withTable.add(technology)) {
      job.given(technology.create("t"));
    }
    Technology.assumeInstalled(technology.name());
    marker++;
    // Iceberg's extension fails on a MERGE or UPDATE of another kind of V2 table.
    job.withIceberg(technology != Technology.OTHER);
    job.end().set("dryRun", "false").set("checkOnly", "false").set("runtimeDataQuality", "false");
    String name = shape.target() == WriteShape.Target.NEW_TABLE ? "n" + marker : "t";
    Job.Code write =
        spark -> shape.write().run(new WriteShape.Call(spark, job, technology, name, marker));
    if (!offered) {
      assertThat(catchThrowable(() -> job.given(write))).as("Spark's own refusal").isNotNull();
      job.given(technology.create("t"));
      return;
    }
    String location =
        switch (shape.target()) {
          case TABLE, NEW_TABLE -> technology.table(name);
          case ADDRESS -> technology.address(name);
          case DIRECTORY -> WriteShape.Call.directory(marker);
        };
    String format =
        switch (technology) {
          case HIVE -> "format: text";
          case OTHER -> "format: table";
          default -> "format: " + technology.provider();
        };
    String mode = shape.saveMode() == null ? "description: any" : "saveMode: " + shape.saveMode();

    job.under(in("orders"), output("result", location, ORDERS + ", tier string"));
    job.rejects(write, MISSING_OUTPUT_FIELD);

    String draft = draft(write);
    job.end().set("contract", job.file("draft.yaml", draft)).with("checkOnly").passes(write);
    assertThat(job.lastResult().passed()).isTrue();
    job.set("checkOnly", "false");

    if (!shape.label().equals("`DELETE`")) {
      guarded(location, write);
    }

    Set<String> before = job.state();
    job.under(in("orders"), output("result", location, ORDERS, format, mode)).passes(write);
    assertThat(job.events(ContractValidationEvent.class)).hasSize(shape.writes());
    assertThat(job.state()).isNotEqualTo(before);
  }

  private void guarded(String location, Job.Code write) {
    String constraint = "{constraints: [{type: range, lte: 0}]}";
    job.under(
            in("orders"),
            output("result", location, ORDERS.replace("double", "double " + constraint)))
        .with("runtimeDataQuality");
    assertThat(Job.rejection(catchThrowable(() -> job.passes(write))).result().violations())
        .extracting(Violation::type)
        .containsExactly(RUNTIME_DATA_QUALITY_VIOLATION);
    job.set("runtimeDataQuality", "false");
  }

  /** The merged draft of a run that must write nothing. */
  private String draft(Job.Code write) {
    Set<String> before = job.state();
    job.end().with("dryRun", "checkOnly").passes(write).end();
    assertThat(job.state()).as("after checkOnly").isEqualTo(before);
    assertThat(job.events(WriteEvent.class)).isEmpty();
    job.set("dryRun", "false").set("checkOnly", "false");
    return job.events(DryRunSummaryEvent.class).get(0).mergedContractYaml();
  }
}
