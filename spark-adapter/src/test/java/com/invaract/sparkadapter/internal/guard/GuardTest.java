package com.invaract.sparkadapter.internal.guard;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.RUNTIME_DATA_QUALITY_VIOLATION;
import static com.invaract.verification.ViolationType.UNVERIFIABLE_WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.Technology;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.Violation;
import com.invaract.verification.notification.ContractValidationEvent;
import com.invaract.verification.notification.WriteEvent;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every kind of target keeps its old rows after a bad one, and takes good ones unchanged. */
class GuardTest {
  private static final String COLUMNS =
      "id long, customer_id long, amount double {constraints: [{type: range, gte: 0}]}, country string";
  private static final String GOOD =
      "SELECT id + 10 id, customer_id, amount, country FROM src.orders WHERE id < 3";
  private static final String BAD =
      "SELECT id + 20 id, customer_id, amount, coalesce(country, 'SE') country FROM src.orders";

  @RegisterExtension final Job job = new Job().with("runtimeDataQuality");

  @ParameterizedTest
  @EnumSource(Technology.class)
  void inserts(Technology technology) {
    String table = technology.table("t");
    job.given(technology.create("t")).under(output("t", table, COLUMNS));
    for (String verb : List.of("INSERT INTO ", "INSERT OVERWRITE ")) {
      stops(table, job.sql(verb + table + " " + BAD));
      job.passes(verb + table + " " + GOOD);
      assertThat(job.rows("SELECT * FROM " + table + " WHERE id > 10"))
          .containsExactlyInAnyOrderElementsOf(job.rows(GOOD));
    }
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "JDBC")
  void replacingATable(Technology technology) {
    String table = job.fill(technology.table("t"));
    job.given(technology.create("t")).under(output("t", table, COLUMNS));
    stops(
        table,
        spark ->
            spark
                .sql(BAD)
                .write()
                .format(technology.provider())
                .partitionBy("country")
                .mode("overwrite")
                .saveAsTable(table));
    job.passes(
        spark ->
            spark
                .sql(GOOD)
                .write()
                .format(technology.provider())
                .partitionBy("country")
                .mode("overwrite")
                .saveAsTable(table));
    assertThat(job.rows("SELECT * FROM " + table))
        .containsExactlyInAnyOrderElementsOf(job.rows(GOOD));
  }

  @Test
  void overwritingByUrlKeepsTheDatabasesRows() {
    job.given(Technology.JDBC.create("t"))
        .under(output("t", Technology.JDBC.address("t"), COLUMNS));
    stops(
        Technology.JDBC.table("t"),
        spark ->
            spark
                .sql(BAD)
                .write()
                .format("jdbc")
                .options(Technology.JDBC.options(job, "t"))
                .mode("overwrite")
                .save());
  }

  @ParameterizedTest
  @EnumSource(names = {"FILES", "DELTA", "ICEBERG", "OTHER"})
  void streams(Technology technology) {
    String table = job.fill(technology.table("t"));
    job.given("CREATE TABLE " + table + " (" + ORDERS + ") USING " + technology.provider())
        .under(output("t", table, COLUMNS));
    stops(table, stream(technology, table, "true"));
    job.passes(stream(technology, table, "id < 3"));
    assertThat(job.rows("SELECT * FROM " + table)).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"DELTA", "ICEBERG", "ICEBERG merge-on-read"})
  void assignedValues(String kind) {
    Technology technology = Technology.valueOf(kind.split(" ", -1)[0]);
    String table = technology.table("t");
    job.given(technology.create("t"));
    if (kind.endsWith("read")) {
      job.given(
          "ALTER TABLE "
              + table
              + " SET TBLPROPERTIES ('write.merge.mode'='merge-on-read', 'write.update.mode'='merge-on-read')");
    }
    job.under(output("t", table, COLUMNS));
    String merge = "MERGE INTO " + table + " t USING (%s) s ON t.id = s.id ";
    stops(table, job.sql("UPDATE " + table + " SET amount = amount - 6 WHERE id = 1"));
    stops(
        table,
        job.sql(merge.formatted("SELECT * FROM src.orders") + "WHEN MATCHED THEN UPDATE SET *"));
    stops(table, job.sql(merge.formatted(BAD) + "WHEN NOT MATCHED THEN INSERT *"));
    stops(
        table,
        job.sql(
            merge.formatted(GOOD) + "WHEN NOT MATCHED BY SOURCE THEN UPDATE SET amount = -t.id"));
    if (technology == Technology.DELTA) { // Spark itself refuses this for a V2 table.
      job.rejects(
          merge.formatted(GOOD) + "WHEN MATCHED THEN UPDATE SET amount = randn()",
          UNVERIFIABLE_WRITE);
    }

    // Row 3 was bad before the contract, and these don't assign its amount.
    job.passes(
        "UPDATE "
            + table
            + " SET amount = amount - 1 WHERE id = 1; UPDATE "
            + table
            + " SET customer_id = 7; DELETE FROM "
            + table
            + " WHERE id = 2");
    job.passes(
        merge.formatted(GOOD) + "WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *");
    assertThat(job.rows("SELECT amount FROM " + table + " ORDER BY id"))
        .extracting(row -> row.get(0))
        .containsExactly(4.0, -1.0, 5.0, 7.5);
  }

  @Test
  void explainingAWriteRunsNothingAndExcusesNoLaterOne() {
    job.given(Technology.JDBC.create("t")).under(output("t", Technology.JDBC.table("t"), COLUMNS));
    job.passes(spark -> spark.table(Technology.JDBC.table("t")).createTempView("target"))
        .passes("EXPLAIN INSERT INTO target " + BAD);
    stops(Technology.JDBC.table("t"), job.sql("INSERT INTO target " + BAD));
  }

  @Test
  void theDeltaTableApi() {
    job.given(Technology.DELTA.create("t")).under(output("t", "$DB.delta_t", COLUMNS));
    stops(
        "delta_t",
        spark ->
            io.delta.tables.DeltaTable.forName(spark, "delta_t")
                .as("t")
                .merge(spark.sql(BAD).as("s"), "t.id = s.id")
                .whenNotMatched()
                .insertAll()
                .execute());
  }

  @Test
  void aRejectedFirstWriteLeavesNoDirectoryInTheWayAndIsPublishedOnce() {
    job.under(out(COLUMNS));
    ContractViolationException rejection =
        Job.rejection(catchThrowable(() -> job.spark().sql(BAD).write().parquet(job.out())));

    assertThat(rejection.getMessage())
        .contains("Contract test@1.0.0", "The contract expects:", "The plan does:")
        .containsPattern(
            "1. \\[RUNTIME_DATA_QUALITY_VIOLATION] .*'amount'.*'-1.0'.*contract.yaml:10");
    assertThat(job.events(ContractValidationEvent.class))
        .extracting(event -> event.status().name())
        .containsExactly("PASSED", "FAILED");
    job.passes(spark -> spark.sql(GOOD).write().parquet(job.out()));
  }

  @Test
  void aBadRowInALaterTaskUndoesTheEarlierTasksUnderEitherCommitter() {
    job.under(out("id long {constraints: [{type: pattern, regex: '^[0-6]$'}]}"));
    for (String version : List.of("1", "2")) {
      job.passes(spark -> spark.range(1).write().mode("overwrite").parquet(job.out()));
      stops(
          "parquet.`$OUT`",
          spark ->
              spark
                  .range(0, 8, 1, 8)
                  .write()
                  .option("mapreduce.fileoutputcommitter.algorithm.version", version)
                  .mode("append")
                  .parquet(job.out()));
    }
  }

  @Test
  void whatAStatementOrADirectoryFillsInIsChecked() {
    job.given(Technology.HIVE.create("t"))
        .under(
            output("t", "$DB.hive_t", "country string {constraints: [{type: length, max: 2}]}"),
            out("dt date {constraints: [{type: range, gte: 2026-01-01}]}"));
    stops("hive_t", job.sql("INSERT INTO hive_t PARTITION (country = 'Sweden') SELECT 1, 1, 1"));
    Job.rejection(
        catchThrowable(
            () ->
                job.spark().range(1).write().mode("append").parquet(job.out() + "/dt=2025-12-31")));
    job.passes(spark -> spark.range(1).write().parquet(job.out() + "/dt=2026-01-01"));
  }

  @ParameterizedTest
  @EnumSource(names = {"FILES", "DELTA", "ICEBERG", "JDBC"})
  void underWarnBadRowsAreCounted(Technology technology) {
    String table = job.fill(technology.table("t"));
    job.set("onViolation", "warn")
        .given(technology.create("t"))
        .under(output("t", table, COLUMNS + "!"));
    job.passes(
        "INSERT OVERWRITE " + table + " SELECT id, customer_id, -amount, country FROM src.orders");

    assertThat(job.rows("SELECT * FROM " + table)).hasSize(3);
    assertThat(job.events(WriteEvent.class).get(0).runtimeViolations())
        .extracting(broken -> broken.field() + " " + broken.rowCount())
        .containsExactly("amount 2", "country 1");
  }

  @ParameterizedTest
  @EnumSource(names = {"DELTA", "ICEBERG"})
  void underWarnStreamsAndUpdatesAreCountedToo(Technology technology) {
    String table = job.fill(technology.table("t"));
    job.set("onViolation", "warn").given(technology.create("t")).under(output("t", table, COLUMNS));
    job.passes(stream(technology, table, "true"))
        .passes("UPDATE " + table + " SET amount = -amount WHERE id = 1");

    assertThat(job.events(WriteEvent.class))
        .extracting(write -> write.operation() + " " + write.runtimeViolations().get(0).rowCount())
        .containsExactly("null 1", "update 2");
  }

  private Job.Code stream(Technology technology, String table, String condition) {
    return spark ->
        spark
            .readStream()
            .schema(ORDERS)
            .parquet(job.fill("$IN/orders"))
            .where(condition)
            .writeStream()
            .format(technology.provider())
            .trigger(Trigger.AvailableNow())
            .option("checkpointLocation", job.fill("$D/offsets" + condition.length()))
            .toTable(table)
            .awaitTermination();
  }

  private void stops(String table, Job.Code code) {
    List<Row> before = job.rows("SELECT * FROM " + table);
    ContractViolationException rejection = Job.rejection(catchThrowable(() -> job.passes(code)));
    assertThat(rejection.result().violations())
        .as(rejection.getMessage())
        .extracting(Violation::type)
        .containsExactly(RUNTIME_DATA_QUALITY_VIOLATION);
    assertThat(job.rows("SELECT * FROM " + table)).containsExactlyInAnyOrderElementsOf(before);
  }
}
