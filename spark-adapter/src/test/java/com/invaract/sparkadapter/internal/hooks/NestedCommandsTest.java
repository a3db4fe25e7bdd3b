package com.invaract.sparkadapter.internal.hooks;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.OUTPUT_LOCATION_MISMATCH;
import static com.invaract.verification.ViolationType.RUNTIME_DATA_QUALITY_VIOLATION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.invaract.sparkadapter.internal.shim.PlanKeys;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.Technology;
import io.delta.tables.DeltaTable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.CreatableRelationProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which commands share the verdict of the one that is running. */
class NestedCommandsTest {
  private static final AtomicReference<Runnable> INSIDE = new AtomicReference<>();

  @RegisterExtension final Job job = new Job().interpreted();

  /** A source that runs the test's code on the driver while it is written to. */
  public static final class Source implements CreatableRelationProvider {
    @Override
    public BaseRelation createRelation(
        SQLContext context,
        SaveMode mode,
        scala.collection.immutable.Map<String, String> options,
        Dataset<Row> rows) {
      INSIDE.get().run();
      return null;
    }
  }

  @Test
  void aDeltaBuilderIsNotExemptInsideItself() {
    job.given(Technology.DELTA.create("t")).under(out(ORDERS));
    Throwable thrown =
        catchThrowable(
            () ->
                job.passes(
                    spark ->
                        DeltaTable.createOrReplace(spark)
                            .tableName(job.fill(Technology.DELTA.table("t")))
                            .addColumn("x", "INT")
                            .execute()));

    assertThat(Job.rejection(thrown).result().passed()).isFalse();
    assertThat(job.rows("SELECT * FROM " + Technology.DELTA.table("t"))).hasSize(3);
  }

  @Test
  void aSourceMayStageItsRowsButAThreadBornInsideItIsJudged() {
    job.under(out(ORDERS));
    AtomicReference<Throwable> onOtherThread = new AtomicReference<>();
    Runnable other = () -> job.read("orders").write().parquet(job.fill("$D/other"));
    INSIDE.set(
        () -> {
          job.read("orders").write().parquet(job.fill("$D/stage"));
          onOtherThread.set(
              catchThrowable(
                  CompletableFuture.runAsync(other, task -> new Thread(task).start())::join));
        });
    job.passes(spark -> job.read("orders").write().format(Source.class.getName()).save(job.out()));

    assertThat(job.rows("SELECT * FROM parquet.`$D/stage`")).hasSize(3);
    assertThat(Job.rejection(onOtherThread.get()).getMessage())
        .contains(OUTPUT_LOCATION_MISMATCH.name());
  }

  @ParameterizedTest
  @CsvSource({"INTO, static", "OVERWRITE, static", "OVERWRITE, dynamic"})
  @Tag("core")
  void anExplainOfTheSameInsertLeavesItsGuardOn(String verb, String scope) throws ParseException {
    String table = job.fill(Technology.ICEBERG.table("t"));
    job.given(Technology.ICEBERG.create("t"))
        .set("spark.sql.sources.partitionOverwriteMode", scope)
        .with("runtimeDataQuality")
        .under(output("t", table, ORDERS.replaceFirst("country string", "country string!")));
    SparkSession spark = job.spark();
    spark.table(table).createOrReplaceTempView("v");
    String insert = "INSERT " + verb + " v WITH o AS (TABLE src.orders) TABLE o";

    QueryExecution checked = analyzed(spark, insert);
    spark.sql("EXPLAIN " + insert).collectAsList();

    assertThat(PlanKeys.of(analyzed(spark, insert).analyzed()))
        .isNotSameAs(PlanKeys.of(checked.analyzed()));
    assertThat(Job.rejection(catchThrowable(checked::assertCommandExecuted)).getMessage())
        .contains(RUNTIME_DATA_QUALITY_VIOLATION.name());
    assertThat(job.rows("SELECT * FROM " + table)).hasSize(3);
  }

  private static QueryExecution analyzed(SparkSession spark, String sql) throws ParseException {
    QueryExecution execution =
        spark
            .sessionState()
            .executePlan(
                spark.sessionState().sqlParser().parsePlan(sql), CommandExecutionMode.ALL());
    execution.assertAnalyzed();
    return execution;
  }
}
