package com.invaract.sparkadapter.internal.metrics;

import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.invaract.contract.SaveMode;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.Technology;
import com.invaract.verification.notification.WriteEvent;
import io.delta.tables.DeltaTable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommitsTest {
  /** Updates one row of three, deletes one and inserts one. */
  private static final String MERGE =
      "MERGE INTO %s t USING (SELECT * FROM VALUES (1L, 0), (2L, 0), (9L, 0) AS v(id, n)) s ON t.id = s.id "
          + "WHEN MATCHED AND s.id = 2 THEN DELETE WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *";

  private static final String ROWS = " AS SELECT id, 1 n FROM range(1, 5, 1, 1)";

  @RegisterExtension final Job job = new Job();

  @Test
  void deltaCountsChangedRowsAndNotCopiedOnes() {
    job.given("CREATE TABLE t USING delta" + ROWS)
        .under(output("result", "$D/data/db/t", "id long"));

    job.passes(MERGE.formatted("t"));
    DeltaTable.forName(job.spark(), "t").updateExpr("id = 3", Map.of("n", "5"));
    job.passes("DELETE FROM t WHERE id = 77; DELETE FROM t WHERE id = 9");
    job.spark()
        .sql("SELECT 1L id, 7 n")
        .write()
        .format("delta")
        .mode("overwrite")
        .option("replaceWhere", "id = 1")
        .save(job.fill("$D/data/db/t"));

    assertThat(writes())
        .extracting(
            WriteEvent::operation,
            WriteEvent::saveMode,
            WriteEvent::rowCount,
            WriteEvent::deltaVersion)
        .containsExactly(
            tuple("merge", null, 3L, 1L),
            tuple("update", null, 1L, 2L),
            tuple("delete", null, 0L, null),
            tuple("delete", null, 1L, 3L),
            tuple(null, SaveMode.OVERWRITE, 1L, 4L));
  }

  @Test
  @Tag("core")
  void deltaNamesTheWriteAndNotTheCompactionAfterIt() {
    Technology.assumeInstalled("delta");
    job.under(out("id long"))
        .set("spark.databricks.delta.autoCompact.enabled", "true")
        .set("spark.databricks.delta.autoCompact.minNumFiles", "2");

    job.spark().range(0, 4, 1, 2).write().format("delta").save(job.out());

    assertThat(Path.of(job.out(), "_delta_log", "%020d.json".formatted(1)))
        .content()
        .contains("OPTIMIZE");
    assertThat(writes())
        .extracting(WriteEvent::deltaVersion, WriteEvent::rowCount, WriteEvent::fileCount)
        .containsExactly(tuple(0L, 4L, 2L));
  }

  @ParameterizedTest
  @CsvSource({"copy-on-write, 2,", "merge-on-read, 2, 2", "merge-on-read, 3, 2"})
  void icebergCountsChangedRowsWhereItsSummaryTells(String mode, int version, Long updated) {
    String table = "ice.$DB.t";
    job.given(
            "CREATE TABLE %s USING iceberg TBLPROPERTIES ('format-version' = %d, 'write.delete.mode' = '%s', 'write.update.mode' = '%3$s', 'write.merge.mode' = '%3$s')"
                    .formatted(table, version, mode)
                + ROWS)
        .under(output("result", table, "id long"));

    job.passes(
        "DELETE FROM ice.$DB.t WHERE id = 4; DELETE FROM ice.$DB.t WHERE id = 3; UPDATE ice.$DB.t SET n = 2");
    job.passes(MERGE.formatted(table));
    job.passes(
        "MERGE INTO ice.$DB.t t USING (SELECT 20L id, 0 n) s ON t.id = s.id WHEN NOT MATCHED THEN INSERT *");

    assertThat(writes())
        .extracting(WriteEvent::operation, WriteEvent::rowCount)
        .containsExactly(
            tuple("delete", 1L),
            tuple("delete", 1L),
            tuple("update", updated),
            tuple("merge", null),
            tuple("merge", 1L));
    assertThat(writes())
        .extracting(WriteEvent::icebergSnapshotId)
        .isEqualTo(
            job
                .rows(
                    "SELECT snapshot_id FROM ice.$DB.t.snapshots WHERE parent_id IS NOT NULL ORDER BY committed_at")
                .stream()
                .map(row -> row.getLong(0))
                .toList());
  }

  @Test
  void icebergNamesTransformsAndGivesNoEventForMaintenance() {
    job.under(output("result", "ice.$DB.t", "id long"));

    job.passes("CREATE TABLE ice.$DB.t USING iceberg PARTITIONED BY (bucket(1, id), n)" + ROWS);
    job.passes(
        "CALL ice.system.rewrite_data_files(table => '$DB.t', options => map('rewrite-all', 'true'))");

    assertThat(job.rows("SELECT * FROM ice.$DB.t.snapshots")).hasSize(2);
    assertThat(writes())
        .extracting(WriteEvent::partitionColumns)
        .containsExactly(List.of("bucket(1, id)", "n"));
  }

  /** Each writer appends another number of rows, and all start at once. */
  @ParameterizedTest
  @CsvSource({"t, delta, $DB.t", "ice.$DB.t, iceberg, ice.$DB.t"})
  void eachOfSeveralWritersGetsItsOwnCommit(String table, String format, String declared)
      throws Exception {
    job.given("CREATE TABLE %s (id long) USING %s".formatted(table, format))
        .under(output("result", declared, "id long"));
    SparkSession spark = job.spark();

    Threads.together(3, n -> spark.range(0, n + 1, 1, 1).write().insertInto(job.fill(declared)));

    Dataset<Row> history =
        format.equals("delta")
            ? job.plain()
                .sql("DESCRIBE HISTORY t")
                .where("version > 0")
                .selectExpr("version", "bigint(operationMetrics.numOutputRows)")
            : job.plain()
                .table(job.fill("ice.$DB.t.snapshots"))
                .selectExpr("snapshot_id", "bigint(summary['added-records'])");
    assertThat(writes())
        .hasSize(3)
        .extracting(
            write ->
                RowFactory.create(
                    format.equals("delta") ? write.deltaVersion() : write.icebergSnapshotId(),
                    write.rowCount()))
        .containsExactlyInAnyOrderElementsOf(history.collectAsList());
  }

  private List<WriteEvent> writes() {
    return job.events(WriteEvent.class);
  }
}
