package com.invaract.sparkadapter.internal.guard;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.input;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.verification.ViolationType.RUNTIME_DATA_QUALITY_VIOLATION;
import static com.invaract.verification.ViolationType.UNVERIFIABLE_WRITE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.invaract.sparkadapter.testing.Cases;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.verification.DataQuality;
import com.invaract.verification.Fingerprints;
import com.invaract.verification.Violation;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a guard takes for a bad row, and what it leaves of the plan. */
class GuardedRowsTest {
  @RegisterExtension final Job job = new Job().with("runtimeDataQuality");

  @TestFactory
  Stream<DynamicTest> constraints() {
    return Cases.of(
        """
   long | constraints: [{type: range, gt: 0.5, lte: 10}] | 1, 10, NULL | 0, 11
   double | constraints: [{type: range, gte: 0}] | -0.0, 'Infinity' | 'NaN', -1e-300
   decimal(5,2) | constraints: [{type: range, lt: 1.005}] | 1.00 | 1.01
   date | constraints: [{type: range, gte: 2026-01-01}] | '2026-01-01' | '2025-12-31'
   string | constraints: [{type: oneOf, values: [NO, '010']}] | 'NO', '010', NULL | 'no', '10'
   boolean | constraints: [{type: equals, value: true}] | true | false
   string | constraints: [{type: length, min: 1, max: 2}] | 'a', '😀😀' | '', 'abc'
   string | constraints: [{type: pattern, regex: '^[A-Z]{2}-[0-9]+$'}] | 'DE-1' | 'DE-', 'xDE-1'
   string | constraints: [{type: pattern, regex: 'b+c'}] | 'abbcd' | 'ac'
   array<integer> | constraints: [{type: length, max: 1}] | array(1), NULL | array_repeat(1,2)
   long | constraints: [{type: fieldRange, gte: floor}] | 5, NULL | 4
   struct<a:integer> | properties: [{name: a, type: integer, nullable: false}] | struct(1), NULL | struct(NULL)
   array<struct<a:integer>> | properties: [{name: a, type: integer, constraints: [{type: range, gte: 0}]}] | array(struct(1),NULL), array(), NULL | array(struct(1),struct(-1))
   """,
        row -> {
          job.under(out("floor integer, v %s {%s}".formatted(row.get(0), row.get(1))));
          for (String mode : List.of("CODEGEN_ONLY", "NO_CODEGEN")) {
            job.spark().conf().set("spark.sql.codegen.factoryMode", mode);
            job.spark().conf().set("spark.sql.codegen.wholeStage", mode.equals("CODEGEN_ONLY"));
            job.spark().conf().set("spark.sql.codegen.fallback", false);
            job.passes(write(row.get(0), row.get(2).split(", ", -1)));
            for (String bad : row.get(3).split(", ", -1)) {
              assertThat(
                      Job.rejection(catchThrowable(() -> job.passes(write(row.get(0), bad))))
                          .result()
                          .violations())
                  .as(bad)
                  .extracting(Violation::type)
                  .containsExactly(RUNTIME_DATA_QUALITY_VIOLATION);
            }
          }
        });
  }

  @Test
  void aConstraintThatMeansNothingForTheTypeIsRefused() {
    job.under(out("v long {constraints: [{type: fieldRange, gte: w}]}, w string?"));
    job.rejects(
        spark -> job.read("orders").selectExpr("id v", "country w").write().parquet(job.out()),
        UNVERIFIABLE_WRITE);
  }

  @Test
  void aSensitiveValueIsNotShownUnderAnotherName() {
    job.under(
        input("customers", "$IN/customers", "email string {sensitivityTags: [pii]}"),
        out("v string {constraints: [{type: length, max: 3}]}"));
    Throwable thrown =
        catchThrowable(
            () -> job.read("customers").selectExpr("upper(email) v").write().parquet(job.out()));

    assertThat(Job.rejection(thrown)).hasMessageContaining("not shown");
    assertThat(org.assertj.core.util.Throwables.getStackTrace(thrown) + job.lastResult())
        .doesNotContainIgnoringCase("example.com");
  }

  @Test
  void theGuardRunsInWholeStageCodeAboveTheJobsFiltersAndLimits() {
    job.under(out("amount double {constraints: [{type: range, gte: 0}]}"));
    String plan = planOf(job.read("orders").orderBy("id").limit(2).where("id > 0"));

    assertThat(plan)
        .containsPattern("(?s)\\*\\(\\d\\) Filter guard\\(amount.*(Limit|TakeOrdered)")
        .doesNotContain("UDF");
    assertThat(job.rows("SELECT * FROM parquet.`$OUT`"))
        .containsExactlyElementsOf(job.rows("SELECT * FROM src.orders WHERE id < 3"));
    assertThat(job.lastResult().dataQuality()).singleElement().matches(DataQuality::guarded);
  }

  @Test
  void whatIsProvedGetsNoGuard() {
    job.under(out("id long! {constraints: [{type: range, gte: 0}]}"));

    assertThat(planOf(job.read("orders").where("id > 0"))).doesNotContain("guard");
    assertThat(job.lastResult().dataQuality()).hasSize(2).noneMatch(DataQuality::guarded);
  }

  @Test
  void fingerprintsAreThoseOfTheUnguardedWrite() {
    Job.Code stream =
        spark ->
            spark
                .readStream()
                .schema(ORDERS)
                .parquet(job.fill("$IN/orders"))
                .writeStream()
                .trigger(Trigger.AvailableNow())
                .option("checkpointLocation", job.fill("$D/offsets"))
                .start(job.out())
                .awaitTermination();
    String contract = out("id long {constraints: [{type: range, gte: 0}]}");
    Fingerprints guarded =
        job.with("computeFingerprint").under(contract).passes(stream).lastResult().fingerprints();

    assertThat(
            job.under(contract)
                .set("runtimeDataQuality", "false")
                .passes(stream)
                .lastResult()
                .fingerprints())
        .isNotNull()
        .isEqualTo(guarded);
  }

  @Test
  void aPatternIsCheckedOnLongTextAndNeverPassesUndecided() {
    job.under(out("v string {constraints: [{type: pattern, regex: '^([a-z]|-)+$'}]}"));
    job.passes(write("string", "repeat('a', 50000)"));
    assertThat(
            Job.rejection(
                catchThrowable(
                    () -> write("string", "repeat('a', 50000) || '!'").run(job.spark()))))
        .hasMessageContaining("RUNTIME_DATA_QUALITY_VIOLATION");

    job.with("staticDataQuality")
        .under(out("v string {constraints: [{type: pattern, regex: '^(.*a){20}\\1$'}]}"));
    String undecided = "SELECT '" + "a".repeat(60) + "!' v";
    assertThat(
            Job.rejection(
                catchThrowable(
                    () -> job.spark().sql(undecided).write().mode("append").parquet(job.out()))))
        .hasMessageContaining("RUNTIME_DATA_QUALITY_VIOLATION");
    assertThat(job.rows("SELECT length(v) FROM parquet.`$OUT`"))
        .singleElement()
        .hasToString("[50000]");
  }

  /** Through an RDD, so that nothing is proved. */
  private Job.Code write(String type, String... values) {
    return spark -> {
      Dataset<Row> rows =
          spark.sql(
              Stream.of(values)
                  .map(value -> "SELECT 5 floor, CAST(%s AS %s) v".formatted(value, type))
                  .collect(joining(" UNION ALL ")));
      spark
          .createDataFrame(rows.coalesce(1).rdd(), rows.schema().asNullable())
          .write()
          .mode("append")
          .parquet(job.out());
    };
  }

  private String planOf(Dataset<Row> rows) {
    rows.createOrReplaceTempView("rows");
    job.given("CREATE TABLE t (" + ORDERS + ") USING parquet LOCATION '$OUT'");
    return job.spark()
        .sql("INSERT INTO t SELECT * FROM rows")
        .queryExecution()
        .executedPlan()
        .toString();
  }
}
