package com.invaract.sparkadapter.internal.plan;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.testing.Job;
import com.invaract.verification.DataQuality.Verdict;
import com.invaract.verification.ViolationType;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.streaming.Trigger;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the target and the source of a real write do to the proof of a key. */
class StoredKeysTest {
  private static final String KEYS = "(SELECT DISTINCT id, country FROM src.orders)";

  @RegisterExtension final Job job = new Job();

  private void under(String location, String check) {
    job.interpreted()
        .under(output("out", location, "id long, country string?", "checks: [{" + check + "}]"))
        .with("staticDataQuality");
  }

  private boolean isProved(Job.Code write) {
    return job.passes(write).lastResult().dataQuality().get(0).verdict() == Verdict.GUARANTEED;
  }

  @Test
  void rowsThatStayUndoTheProof() {
    under("$OUT", "type: unique, columns: [id, country]");
    Supplier<DataFrameWriter<?>> keys =
        () -> job.read("orders").dropDuplicates("id").write().mode("overwrite");
    assertThat(isProved(spark -> keys.get().parquet(job.out()))).isTrue();
    assertThat(isProved(spark -> keys.get().mode("append").parquet(job.out()))).isFalse();
    assertThat(isProved(spark -> keys.get().parquet(job.out() + "/day=1"))).isFalse();
    for (String partition : List.of("country", "customer_id")) {
      Job.Code dynamic =
          spark ->
              keys.get()
                  .option("partitionOverwriteMode", "dynamic")
                  .partitionBy(partition)
                  .parquet(job.out());
      assertThat(isProved(dynamic)).isEqualTo(partition.equals("country"));
    }
  }

  @Test
  void storageThatCanMergeTwoValuesUndoesTheProof() {
    job.given("CREATE TABLE t (id long, country char(5)) USING parquet");
    under("$DB.t", "type: unique, columns: [id, country]");
    assertThat(isProved(job.sql("INSERT OVERWRITE t SELECT * FROM " + KEYS))).isFalse();
    under("$OUT", "type: unique, columns: [id, country]");
    assertThat(isProved(spark -> spark.sql(KEYS).write().json(job.out()))).isTrue();
    assertThat(isProved(spark -> spark.sql(KEYS).write().mode("overwrite").csv(job.out())))
        .isFalse();
  }

  @Test
  void scratchDataMayHoldItsRowsTwice() {
    under("$OUT", "type: unique, columns: id");
    job.set("scratch", job.out() + "-tmp");
    Job.Code twice =
        spark -> {
          spark.range(2).write().mode("append").parquet(job.out() + "-tmp");
          spark.range(2).write().mode("append").parquet(job.out() + "-tmp");
          spark.read().parquet(job.out() + "-tmp").write().parquet(job.out());
        };
    assertThat(isProved(twice)).isFalse();
  }

  @Test
  void aClockThatWasReadEarlierProvesNoFreshness() {
    job.interpreted()
        .under(
            output(
                "out",
                "$OUT",
                "at timestamp",
                "checks: [{type: freshness, column: at, within: 1h}]"))
        .with("staticDataQuality");
    Function<Dataset<Row>, Boolean> isFresh =
        rows -> isProved(spark -> rows.write().mode("overwrite").parquet(job.out()));
    Dataset<Row> stamped = job.spark().range(2).selectExpr("id", "now() at");
    assertThat(isFresh.apply(stamped)).isTrue();
    assertThat(isFresh.apply(stamped.localCheckpoint())).isFalse();
    assertThat(isFresh.apply(stamped.localCheckpoint().selectExpr("now() at"))).isTrue();
    try {
      assertThat(isFresh.apply(stamped.cache().where("id > 0").drop("id"))).isFalse();
      assertThat(isFresh.apply(job.spark().range(3).selectExpr("now() at"))).isTrue();
    } finally {
      stamped.unpersist();
    }
  }

  @Test
  void aStreamsDropDuplicatesProvesTheKeyOfEachBatch() {
    under("$OUT", "type: unique, columns: id, scope: write");
    Job.Code stream =
        spark ->
            spark
                .readStream()
                .schema(ORDERS)
                .parquet(job.fill("$IN/orders"))
                .selectExpr("customer_id id")
                .dropDuplicates("id")
                .writeStream()
                .trigger(Trigger.AvailableNow())
                .option("checkpointLocation", job.fill("$D/checkpoint"))
                .start(job.out())
                .awaitTermination();
    job.with("runtimeDataQuality");
    assertThat(isProved(stream)).isTrue();
    assertThat(job.rows("SELECT id FROM parquet.`$OUT` ORDER BY id")).hasToString("[[10], [20]]");
  }

  @Test
  void aCheckOnlyRunFindsARowCountThatThePlanBreaks() {
    under("$OUT", "type: rowCount, gte: 4");
    job.with("checkOnly", "runtimeDataQuality");
    Set<String> before = job.state();
    job.rejects(
        spark -> spark.range(3).write().parquet(job.out()), ViolationType.DATA_QUALITY_VIOLATION);
    assertThat(isProved(spark -> job.read("orders").write().parquet(job.out()))).isFalse();
    assertThat(job.lastResult().violations()).isEmpty();
    assertThat(job.state()).isEqualTo(before);
  }

  @Test
  void badSqlStopsTheJobBeforeAnyWrite() {
    under("$OUT", "type: expression, sql: id >");
    assertThat(job.rejects("SELECT 1", ViolationType.INVALID_CONTRACT))
        .hasMessageContaining("can't be parsed");
  }

  @Test
  void aJobCannotPutItsOwnFunctionInAnExpression() {
    under("$OUT", "type: expression, sql: abs(id) >= 0");
    Job.Code write =
        spark -> {
          // Since Spark 4.2 a built-in function comes first, unless the job asks otherwise.
          spark.conf().set("spark.sql.functionResolution.sessionOrder", "first");
          spark.udf().register("abs", (UDF1<Long, Long>) id -> id, DataTypes.LongType);
          spark.range(1).write().parquet(job.out());
        };
    assertThat(job.rejects(write, ViolationType.INVALID_CONTRACT))
        .hasMessageContaining("user-defined");
  }
}
