package com.invaract.sparkadapter.internal.provenance;

import static com.invaract.sparkadapter.testing.Contracts.in;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.verification.ViolationType.OUTPUT_FIELD_NULLABILITY_MISMATCH;
import static com.invaract.verification.ViolationType.UNDECLARED_INPUT;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.testing.Job;
import com.invaract.verification.ViolationType;
import com.invaract.verification.notification.testing.Conditions;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Checkpoints, caches and scratch data are judged by what fed them. */
class ProvenanceTest {
  @RegisterExtension
  final Job job = new Job().interpreted().with("rejectUndeclaredInputs").set("scratch", "$D/tmp");

  @TestFactory
  Stream<DynamicTest> theVerdictIsThatOfTheJobWithoutTheStep() {
    Map<String, UnaryOperator<Dataset<Row>>> steps =
        Map.of(
            "checkpoint", Dataset::checkpoint,
            "lazy, twice", rows -> rows.checkpoint(false).where("id > 0").localCheckpoint(),
            "self-join",
                rows -> {
                  Dataset<Row> kept = rows.localCheckpoint();
                  return kept.join(kept.select("id"), "id");
                },
            "cache", rows -> rows.cache(),
            "scratch",
                rows -> {
                  rows.write().mode("overwrite").parquet(job.fill("$D/tmp/step"));
                  return job.spark().read().parquet(job.fill("$D/tmp/step"));
                });
    return new TreeMap<>(steps)
        .entrySet().stream()
            .map(
                step ->
                    DynamicTest.dynamicTest(
                        step.getKey(),
                        () -> {
                          Function<String, Job.Code> write =
                              query ->
                                  spark ->
                                      step.getValue()
                                          .apply(spark.sql(query))
                                          .write()
                                          .mode("overwrite")
                                          .parquet(job.out());
                          job.under(in("orders"), out("country string!"));
                          job.passes(
                              write.apply("SELECT * FROM src.orders WHERE country IS NOT NULL"));
                          job.rejects(
                              write.apply(
                                  "SELECT * FROM src.orders SEMI JOIN src.customers USING (customer_id)"),
                              UNDECLARED_INPUT,
                              OUTPUT_FIELD_NULLABILITY_MISMATCH);
                          job.spark().catalog().clearCache();
                        }));
  }

  @Test
  @Tag("core")
  void aCheckpointKeepsItsInputs() {
    Job.Code write =
        spark -> job.read("orders").select("id").localCheckpoint().write().parquet(job.out());

    job.strict().under(out("id long")).rejects(write, ViolationType.UNDECLARED_INPUT);
    assertThat(
            job.under(in("orders"), out("id long"))
                .passes(write)
                .rows("SELECT * FROM parquet.`$OUT`"))
        .hasSize(3);
  }

  @Test
  void anInputIsFoundBelowStepsThatThePlanUsesManyTimes() {
    Job.Code write =
        spark -> {
          Dataset<Row> rows =
              spark.sql(
                  """
                  WITH known AS (SELECT customer_id FROM src.customers)
                  SELECT id FROM src.orders
                  WHERE customer_id IN (SELECT * FROM known UNION ALL SELECT * FROM known)
                     OR true""");
          for (int i = 0; i < 3; i++) {
            rows = rows.where("id IS NOT NULL").union(rows);
          }
          rows.write().parquet(job.out());
        };

    job.under(in("orders"), out("id long")).rejects(write, UNDECLARED_INPUT);
    assertThat(
            job.under(in("orders"), in("customers"), out("id long"))
                .passes(write)
                .rows("SELECT * FROM parquet.`$OUT`"))
        .hasSize(3 * 8);
  }

  @Test
  void noPlanOutlivesItsDataset() throws Exception {
    job.under(in("orders"), out("id long!"));
    WeakReference<LogicalPlan> plan = checkpointed();

    Conditions.eventually(
        () -> {
          System.gc();
          return plan.get() == null;
        });
  }

  private WeakReference<LogicalPlan> checkpointed() {
    Dataset<Row> rows = job.read("orders").where("id > 0");
    assertThat(rows.checkpoint().schema()).isEqualTo(rows.schema());
    return new WeakReference<>(rows.queryExecution().analyzed());
  }
}
