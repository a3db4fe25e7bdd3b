package com.invaract.sparkadapter.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.testing.Job;
import com.invaract.verification.DataQuality.Verdict;
import com.invaract.verification.ViolationType;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the target and the source of a real write do to the proof of a key. */
class StoredKeysTest {
  private static final String KEYS = "(SELECT DISTINCT id, country FROM src.orders)";

  @RegisterExtension final Job job = new Job();

  private void under(String location, String check) {
    job.interpreted()
        .under("outputs: [{name: out, location: '%s', checks: [{%s}]}]".formatted(location, check))
        .with("staticDataQuality");
  }

  private boolean isProved(Job.Code write) {
    return job.passes(write).lastResult().dataQuality().get(0).verdict() == Verdict.GUARANTEED;
  }

  @Test
  void rowsThatStayUndoTheProof() {
    under("$OUT", "type: unique, columns: [id, country]");
    Supplier<org.apache.spark.sql.DataFrameWriter<?>> keys =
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
  void badSqlStopsTheJobBeforeAnyWrite() {
    under("$OUT", "type: expression, sql: id >");
    job.rejects("SELECT 1", ViolationType.INVALID_CONTRACT);
  }

  @Test
  void aJobCannotPutItsOwnFunctionInAnExpression() {
    under("$OUT", "type: expression, sql: abs(id) >= 0");
    Job.Code write =
        spark -> {
          spark.udf().register("abs", (UDF1<Long, Long>) id -> id, DataTypes.LongType);
          spark.range(1).write().parquet(job.out());
        };
    assertThat(job.rejects(write, ViolationType.INVALID_CONTRACT))
        .hasMessageContaining("user-defined");
  }
}
