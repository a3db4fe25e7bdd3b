package com.invaract.sparkadapter.internal.guard;

import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.Technology;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.notification.WriteEvent;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.MapOutputTrackerMaster;
import org.apache.spark.rdd.RDD;
import org.apache.spark.rdd.ShuffledRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Observation;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A query is run once, and the write is otherwise what it would have been. */
public class KeptRowsTest {
  public static final AtomicInteger CALLS = new AtomicInteger();

  private static final String POSITIVE = "id long {constraints: [{type: range, gte: 0}]}";

  @RegisterExtension final Job job = new Job().with("runtimeDataQuality");

  @Test
  @Timeout(300) // An observation that is lost blocks for ever.
  void theWriteKeepsItsFilesOrderAndObservations() throws Exception {
    job.under(out(POSITIVE, "checks: [{type: unique, columns: [id]}, {type: rowCount, gte: 1}]"));
    Observation seen = new Observation("seen");
    counted(job.spark(), 40_000)
        .selectExpr("id", "string(id % 2) part")
        .observe(seen, expr("count(1) rows"))
        .repartition(3)
        .sortWithinPartitions(expr("part"), expr("id").desc())
        .write()
        .mode("overwrite")
        .partitionBy("part")
        .parquet(job.out());

    assertThat(CALLS).hasValue(40_000);
    assertThat(job.events(WriteEvent.class))
        .extracting(write -> write.rowCount() + " in " + write.fileCount())
        .containsExactly("40000 in 6");
    assertThat(seen.getAsJava()).containsEntry("rows", 40_000L);
    String files = "SELECT collect_list(id) ids FROM parquet.`$OUT` GROUP BY _metadata.file_path";
    assertThat(job.rows("SELECT ids = sort_array(ids, false) FROM (" + files + ")"))
        .hasSize(6)
        .allMatch(row -> row.getBoolean(0));
  }

  @ParameterizedTest
  @EnumSource(names = {"DELTA", "ICEBERG"})
  void aFunctionInAnAssignedValueIsCalledOnce(Technology technology) {
    String table = technology.table("t");
    job.given(
            "CREATE TABLE %s (id long NOT NULL, n long) USING %s; INSERT INTO %1$s VALUES (5, 2)"
                .formatted(table, technology.provider()))
        .under(
            output(
                "t", table, POSITIVE + ", n long", "checks: [{type: expression, sql: id <= n}]"));
    counted(job.spark(), 0);
    job.passes("UPDATE " + table + " SET id = next(id)");
    String merge =
        "MERGE INTO "
            + table
            + " t USING (SELECT 2 n) s ON t.n = s.n WHEN MATCHED THEN UPDATE SET id = next(id)";
    job.passes(merge);
    assertThat(CALLS).hasValue(2);
    assertThat(Job.rejection(catchThrowable(() -> job.passes(merge))))
        .hasMessageContaining("id <= n");
    assertThat(job.rows("SELECT id FROM " + table)).hasToString("[[2]]");
  }

  @Test
  void aFailureOfTheJobsOwnQueryLeavesTheOldRows() {
    job.given(spark -> spark.range(2).write().parquet(job.out())).under(out(POSITIVE));
    Set<String> before = job.state();

    assertThatThrownBy(
            () ->
                job.spark()
                    .range(1)
                    .selectExpr("xxhash64(id, string(assert_true(id > 5, 'broken'))) id")
                    .write()
                    .mode("overwrite")
                    .parquet(job.out()))
        .isNotInstanceOf(ContractViolationException.class)
        .hasStackTraceContaining("broken");
    assertThat(job.state()).isEqualTo(before);
  }

  @Test
  void lostRowsAreComputedAgainOnlyIfTheyAreTheSame() {
    RowStore store = new RowStore();
    store.fill(counted(job.plain(), 3).queryExecution(), true);
    MapOutputTrackerMaster outputs =
        (MapOutputTrackerMaster) job.plain().sparkContext().env().mapOutputTracker();
    RDD<?> shuffled = store.read();
    while (!(shuffled instanceof ShuffledRDD)) {
      shuffled = shuffled.dependencies().head().rdd();
    }
    int shuffle = Shuffles.id(shuffled);

    CALLS.set(0);
    outputs.unregisterAllMapAndMergeOutput(shuffle);
    assertThat(store.read().count()).isEqualTo(3);
    assertThat(CALLS).hasValue(3);

    outputs.unregisterAllMapAndMergeOutput(shuffle);
    assertThatThrownBy(() -> store.read().count()).hasStackTraceContaining("other rows");
    store.release();
    assertThat(outputs.containsShuffle(shuffle)).isFalse();
  }

  /** Rows that are numbered by a UDF, so that each run of the query gives others. */
  private static Dataset<Row> counted(SparkSession spark, int rows) {
    CALLS.set(0);
    spark
        .udf()
        .register(
            "next", (UDF1<Long, Long>) id -> (long) CALLS.incrementAndGet(), DataTypes.LongType);
    return spark.sql("SELECT next(id) id FROM range(0, " + rows + ", 1, 1)");
  }
}
