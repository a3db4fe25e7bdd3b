package com.invaract.sparkadapter.internal.provenance;

import static com.invaract.sparkadapter.testing.Contracts.in;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.verification.ViolationType.UNDECLARED_OUTPUT_COLUMN;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.concat;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.struct;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.invaract.sparkadapter.testing.Cases;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.verification.Fingerprints;
import com.invaract.verification.notification.NotificationEvent;
import com.invaract.verification.notification.WriteEvent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** No literal and no sensitive value is shown in an error, an event or a draft. */
class PrivateTextTest {
  private static final String SECRET = "hunter2";

  @RegisterExtension final Job job = new Job().interpreted().strict();

  @TestFactory
  Stream<DynamicTest> generatedNamesAreHiddenAndTheirDraftStillPasses() {
    Map<String, UnaryOperator<Dataset<Row>>> jobs =
        Map.of(
            "sql",
                rows ->
                    rows.selectExpr(
                        "sha2(concat(email, 'hunter2'), 256)",
                        "sha2('hunter2', 256)",
                        "'hunter2'",
                        "email LIKE 'hunter2%'",
                        "nvl(name, 'hunter2')",
                        "CASE WHEN customer_id > 0 THEN 'hunter2' END"),
            "columns", rows -> rows.select(lit(SECRET), concat(col("name"), lit(SECRET))),
            "members",
                rows -> rows.selectExpr("concat(name, 'hunter2')").select(struct(col("*")).as("s")),
            "nested",
                rows ->
                    rows.selectExpr("concat(name, 'hunter2')").agg(max("`concat(name, hunter2)`")),
            "checkpoint",
                rows -> rows.selectExpr("'hunter2'", "concat(name, 'hunter2')").localCheckpoint());
    return new TreeMap<>(jobs)
        .entrySet().stream()
            .map(
                each ->
                    DynamicTest.dynamicTest(each.getKey(), () -> draftAndEnforce(each.getValue())));
  }

  private void draftAndEnforce(UnaryOperator<Dataset<Row>> query) {
    Job.Code write =
        spark -> query.apply(job.read("customers")).write().mode("overwrite").parquet(job.out());
    job.end()
        .with("dryRun", "computeFingerprint")
        .set("draftPath", "$D/draft.yaml")
        .passes(write)
        .end();
    assertThat(Path.of(job.fill("$D/draft.yaml")))
        .content()
        .contains("(...)")
        .doesNotContain(SECRET);
    assertEventsKeepTheSecret();
    job.set("dryRun", "false").set("contract", "$D/draft.yaml").passes(write);
    assertThat(job.events(WriteEvent.class)).hasSize(1);
    assertEventsKeepTheSecret();
    job.under(in("customers"), out("other long?"));
    assertThat(job.rejects(write, UNDECLARED_OUTPUT_COLUMN)).hasMessageNotContaining(SECRET);
    assertEventsKeepTheSecret();
  }

  @Test
  void chosenAndDeclaredNamesStayAndEitherNameGivesOneFingerprint() {
    String query =
        "INSERT OVERWRITE DIRECTORY '$OUT' USING parquet SELECT 'x' AS x, count(1), max('a') `top (a)`, min('b') FROM src.customers";
    List<Fingerprints> prints = new ArrayList<>();
    for (String name : List.of("min(b)", "min(...)")) {
      job.set("rejectUndeclaredFields", "false")
          .with("computeFingerprint")
          .under(in("customers"), out(name + " string"))
          .passes(query);
      prints.add(job.lastResult().fingerprints());
      assertThat(job.lastResult().fingerprints().outputs())
          .containsOnlyKeys("x", "count(1)", "top (a)", name);
    }
    assertThat(prints.get(0).overall()).isEqualTo(prints.get(1).overall());
  }

  @TestFactory
  Stream<DynamicTest> theGuardShowsNoValueFromTheSourceOfATaggedOutputField() {
    String pattern = " string? {constraints: [{type: pattern, regex: '^[0-9]+$'}]}";
    job.set("rejectUndeclaredInputs", "false")
        .with("runtimeDataQuality")
        .under(
            out(
                "contact string? {sensitivityTags: [pii]}, s"
                    + pattern
                    + ", concat(...)"
                    + pattern));
    return Cases.of(
        """
        not shown | SELECT email contact, lower(email) s FROM src.customers
        not shown | SELECT a.email contact, b.email s FROM src.customers a JOIN src.customers b USING (customer_id)
        not shown | SELECT e contact, lower(e) s FROM (SELECT concat(id, '@example.com') e FROM range(1))
        not shown | SELECT email contact, concat(email, 'hunter2') FROM src.customers
        has the value | SELECT email contact, name s FROM src.customers
        """,
        row -> {
          Throwable thrown =
              catchThrowable(
                  () ->
                      job.passes(
                          spark ->
                              spark.sql(row.get(1)).write().mode("append").parquet(job.out())));
          assertThat(Job.rejection(thrown).getMessage())
              .contains(row.get(0))
              .doesNotContain("example.com", SECRET);
        });
  }

  private void assertEventsKeepTheSecret() {
    assertThat(job.events(NotificationEvent.class))
        .isNotEmpty()
        .allSatisfy(event -> assertThat(event.toJson()).doesNotContain(SECRET));
  }
}
