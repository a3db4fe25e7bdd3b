package com.invaract.sparkadapter.internal.guard;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.input;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.RUNTIME_DATA_QUALITY_VIOLATION;
import static com.invaract.verification.ViolationType.UNVERIFIABLE_WRITE;
import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.Technology;
import com.invaract.verification.notification.ContractValidationEvent;
import com.invaract.verification.notification.WriteEvent;
import java.util.List;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Row counts, freshness, references and expressions, with severities and tolerances. */
class WholeWriteChecksTest {
  private static final String REFUNDS =
      "checks: [{type: expression, name: no-refunds, sql: 'amount BETWEEN 0 AND 99', %s}]";

  @RegisterExtension final Job job = new Job().interpreted().with("runtimeDataQuality");

  @Test
  void anEmptyOverwriteKeepsTheOldRows() {
    job.under(out(ORDERS, "checks: [{type: rowCount, gte: 1}]")).passes(overwrite("true"));

    assertThat(job.rejects(overwrite("id > 9"), RUNTIME_DATA_QUALITY_VIOLATION))
        .hasMessageContaining("has 0 rows, which breaks rowCount(gte=1)");
    assertThat(job.events(ContractValidationEvent.class))
        .extracting(event -> event.status().name())
        .containsExactly("PASSED", "PASSED", "FAILED");
  }

  @Test
  void theNewestValueMustBeFresh() {
    job.under(
        out("at timestamp", "checks: [{type: freshness, column: at, within: 24h, tolerance: 9}]"));
    String write =
        "INSERT OVERWRITE DIRECTORY '$OUT' USING parquet SELECT now() - make_dt_interval(int(id) - %s) at FROM src.orders";

    job.rejects(write.formatted(-1), RUNTIME_DATA_QUALITY_VIOLATION);
    assertThat(job.passes(write.formatted(1)).rows("SELECT * FROM parquet.`$OUT`")).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"$IN/customers", "src.customers"})
  void keysMustBeInTheInput(String location) {
    job.under(
        input("customers", location, "customer_id long", "optional: true"),
        out(
            "id long",
            "checks: [{type: references, columns: [id], input: customers, inputColumns: [customer_id]}]"));
    String write =
        "INSERT OVERWRITE DIRECTORY '$OUT' USING parquet SELECT nullif(id * 10, %s) id FROM src.orders";

    assertThat(job.rejects(write.formatted(10), RUNTIME_DATA_QUALITY_VIOLATION))
        .hasMessageContainingAll("1 row is not in input 'customers'", "(30)");
    assertThat(job.passes(write.formatted(30)).rows("SELECT * FROM parquet.`$OUT`")).hasSize(3);
  }

  @Test
  void anInputThatIsMissingStopsTheWriteUnlessItsCheckOnlyWarns() {
    String input = input("gone", "$D/gone", "id long", "optional: true");
    String check = "checks: [{type: references, columns: [id], input: gone, severity: %s}]";
    job.under(input, out(ORDERS, check.formatted("fail")));
    assertThat(job.rejects(overwrite("true"), UNVERIFIABLE_WRITE))
        .hasMessageContainingAll("Input 'gone'", "PATH_NOT_FOUND");
    job.under(input, out(ORDERS, check.formatted("warn"))).passes(overwrite("true"));
    assertThat(job.rows("SELECT * FROM parquet.`$OUT`")).hasSize(3);
  }

  @Test
  void badRowsPassUpToTheTolerance() {
    job.under(out(ORDERS, REFUNDS.formatted("tolerance: 40%"))).passes(overwrite("true"));

    assertThat(job.rejects(overwrite("id > 1"), RUNTIME_DATA_QUALITY_VIOLATION))
        .hasMessageContaining("1 of 2 rows break expression(no-refunds)");
    assertThat(counted()).containsExactly("expression(no-refunds) 1");
  }

  @Test
  void aWarningIsCountedBesideACheckThatStops() {
    job.under(
        out(
            ORDERS.replace(
                "double", "double {constraints: [{type: range, gte: 6, severity: warn}]}"),
            "checks: [{type: unique, columns: [customer_id], severity: warn}, {type: expression, sql: 'ID <> 1 OR Amount > 9'}]"));

    job.rejects(overwrite("true"), RUNTIME_DATA_QUALITY_VIOLATION);
    job.passes(
        spark -> job.read("orders").withColumn("id", expr("id + 1")).write().parquet(job.out()));
    assertThat(counted()).containsExactly("range(gte=6) 2", "unique(customer_id) 1");
  }

  @Test
  void aToleranceCountsTheRowsThatAnUpdateAssigns() {
    job.given(Technology.DELTA.create("t"))
        .under(output("t", "$DB.delta_t", ORDERS, REFUNDS.formatted("tolerance: 1")));

    job.rejects("UPDATE delta_t SET amount = -2 WHERE id < 3", RUNTIME_DATA_QUALITY_VIOLATION);
    job.passes("UPDATE delta_t SET amount = -2 WHERE id = 1");
    assertThat(job.rows("SELECT * FROM delta_t WHERE amount < 0")).hasSize(2);
  }

  @Test
  void aStreamTakesOnlyWhatABatchCanShow() {
    job.under(out(ORDERS, "checks: [{type: unique, columns: [id]}]"));
    assertThat(Job.rejection(catchThrowable(() -> job.passes(stream("a")))))
        .hasMessageContainingAll("UNVERIFIABLE_WRITE", "a stream has no end");

    job.under(out(ORDERS, REFUNDS.formatted("tolerance: 10%")));
    assertThat(Job.rejection(catchThrowable(() -> job.passes(stream("b")))))
        .hasMessageContaining("1 of 3 rows");

    job.under(out(ORDERS, REFUNDS.formatted("tolerance: 1"))).passes(stream("c"));
    assertThat(job.rows("SELECT * FROM parquet.`$OUT`")).hasSize(3);
    assertThat(counted()).containsExactly("expression(no-refunds) 1");
  }

  @Test
  void aKeyFromOdcsThatAStreamCannotCheckIsNotCalledGuarded() {
    String odcs =
        """
        {apiVersion: v3.1.0, kind: DataContract, id: orders, version: 1.0.0, status: active,
         servers: [{server: lake, type: local, format: parquet, path: '$OUT'}],
         schema: [{name: orders, properties: [{name: id, logicalType: integer, unique: true}]}]}
        """;
    job.set("contract", job.file("orders.yaml", odcs)).passes(stream("a"));

    assertThat(job.lastResult().dataQuality())
        .extracting(entry -> entry.constraint() + " " + entry.guarded())
        .containsExactly("unique(id) false");
  }

  private Job.Code stream(String checkpoint) {
    return spark ->
        spark
            .readStream()
            .schema(ORDERS)
            .parquet(job.fill("$IN/orders"))
            .writeStream()
            .trigger(Trigger.AvailableNow())
            .option("checkpointLocation", job.fill("$D/" + checkpoint))
            .start(job.out())
            .awaitTermination();
  }

  private Job.Code overwrite(String condition) {
    return spark ->
        job.read("orders").where(condition).write().mode("overwrite").parquet(job.out());
  }

  private List<String> counted() {
    return job.events(WriteEvent.class).stream()
        .flatMap(write -> write.runtimeViolations().stream())
        .map(broken -> broken.constraint() + " " + broken.rowCount())
        .toList();
  }
}
