package com.invaract.sparkadapter.internal.dryrun;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.invaract.contract.Contract;
import com.invaract.contract.ContractParser;
import com.invaract.contract.DataType;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.Field;
import com.invaract.contract.WhenHalfWritten;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.verification.ViolationType;
import com.invaract.verification.notification.ContractValidationEvent;
import com.invaract.verification.notification.ContractValidationEvent.Status;
import com.invaract.verification.notification.DryRunSummaryEvent;
import com.invaract.verification.notification.DryRunSummaryEvent.DraftReview;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Encoders;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Jobs of several statements, under the draft of their earlier run. */
class WholeJobDraftTest {
  private static final String ALL = "id, amount";

  @RegisterExtension final Job job = new Job().interpreted().strict().with("dryRun");

  @Test
  void aSwapIsStoppedAtItsStage() {
    String swap =
        "DROP TABLE IF EXISTS t_old; CREATE TABLE t_new USING parquet AS SELECT @ FROM src.orders;"
            + " INSERT OVERWRITE DIRECTORY '$OUT' USING json SELECT count(*) n FROM t_new;"
            + " ALTER TABLE t RENAME TO t_old; ALTER TABLE t_new RENAME TO t; DROP TABLE t_old";
    job.given("CREATE TABLE t USING parquet AS SELECT 1 id");
    Contract draft = drafted(swap.replace("@", ALL));
    assertThat(draft.enforcement().scratch()).containsExactly(job.fill("$DB.t_old"));
    assertThat(draft.inputs()).extracting(Dataset::location).containsExactly("src.orders");
    assertThat(draft.outputs().get(0))
        .returns(List.of(job.fill("$DB.t_new")), t -> t.option(DatasetOption.STAGED_AT))
        .returns(WhenHalfWritten.RESTORE, t -> t.option(DatasetOption.WHEN_HALF_WRITTEN));
    passesTomorrow(swap.replace("@", ALL));
    job.rejects(swap.replace("@", "id"), ViolationType.MISSING_OUTPUT_FIELD);
  }

  @Test
  void theFirstRunOfASwapDraftsItsSecond() {
    String build = "CREATE TABLE t__dbt_tmp USING parquet AS SELECT id FROM src.orders; ";
    String arrive = "ALTER TABLE t__dbt_tmp RENAME TO t; DROP TABLE IF EXISTS t__dbt_backup";
    assertThat(drafted(build + arrive).enforcement().scratch()).isEmpty();
    passesTomorrow(build + "ALTER TABLE t RENAME TO t__dbt_backup; " + arrive);
  }

  @Test
  void aViewThatIsSwappedInIsNeverLeftMissing() {
    String swap =
        "DROP VIEW IF EXISTS v__dbt_tmp; CREATE VIEW v__dbt_tmp AS SELECT @ FROM src.orders;"
            + " ALTER VIEW v RENAME TO v__dbt_backup; ALTER VIEW v__dbt_tmp RENAME TO v;"
            + " DROP VIEW v__dbt_backup";
    job.given("CREATE VIEW v AS SELECT 1 id");
    assertThat(drafted(swap.replace("@", ALL)).outputs())
        .extracting(Dataset::location)
        .containsExactly(job.fill("$DB.v"));
    passesTomorrow(swap.replace("@", ALL));
    job.rejects(swap.replace("@", "id"), ViolationType.MISSING_OUTPUT_FIELD);
  }

  @Test
  void scratchIsWhatTheRunMadeAndDroppedAndEachOutputKeepsItsOwnInputs() {
    String step =
        "CREATE TABLE tmp_@ (id long) USING parquet; INSERT INTO tmp_@ SELECT %s FROM src.%s;"
            + " INSERT OVERWRITE DIRECTORY '$D/data/%2$s/@' USING json TABLE tmp_@; DROP TABLE tmp_@; ";
    String run =
        step.formatted("id", "orders")
            + step.formatted("customer_id", "customers")
            + "CREATE TABLE ext USING json LOCATION '$D/data/ext_@' AS SELECT 1 id; DROP TABLE ext;"
            + " DROP TABLE IF EXISTS found";
    job.given("CREATE TABLE found USING parquet AS SELECT 1 id");
    Contract draft = drafted(run.replace("@", "20261225"));
    assertThat(draft.enforcement().scratch()).containsExactly(job.fill("$DB.tmp_{date}"));
    assertThat(draft.outputs())
        .extracting(output -> output.derivedFrom() + " " + output.optional())
        .containsExactly("[orders] false", "[customers] false", "[] false", "[] true");
    passesTomorrow(run.replace("@", "20261226"));
  }

  @Test
  void aDeleteIsUndoneAndAMergeKeepsWhatItInserts() {
    String refill = "DELETE FROM t WHERE id > 0; INSERT INTO t SELECT @ FROM src.orders";
    String merge =
        "MERGE INTO m USING src.orders s ON m.id = s.id WHEN NOT MATCHED THEN INSERT (id) VALUES (s.id)";
    job.given(
        "CREATE TABLE ice.$DB.t USING iceberg AS SELECT id, amount FROM src.orders;"
            + " CREATE TABLE ice.$DB.m USING iceberg AS SELECT id, amount FROM src.orders");
    String use = "USE ice.$DB; ";
    String run = (use + merge + "; " + refill).replace("src.", "spark_catalog.src.");
    assertThat(drafted(run.replace("@", ALL)).outputs())
        .extracting(
            t ->
                "%s %s %s"
                    .formatted(
                        t.saveMode(),
                        t.option(DatasetOption.MAY_OMIT),
                        t.option(DatasetOption.WHEN_HALF_WRITTEN)))
        .containsExactly("append [amount] null", "append [] restore");
    passesTomorrow(run.replace("@", ALL));
    Job.rejection(catchThrowable(() -> job.passes(run.replace("@", "amount, id"))));
    assertThat(job.rows("SELECT * FROM ice.$DB.t WHERE amount IS NOT NULL")).hasSize(3);
  }

  @Test
  void aDroppedTableIsRefilledWithAWarning() {
    String run = "DROP TABLE IF EXISTS t; CREATE TABLE t USING parquet AS SELECT @ FROM src.orders";
    drafted(run.replace("@", ALL));
    job.passes(run.replace("@", "id"));
    assertThat(job.events(ContractValidationEvent.class))
        .last()
        .returns(Status.WARNED, ContractValidationEvent::status);
    assertThat(job.rows("TABLE t")).hasSize(3);
  }

  @Test
  void aDropOfAPartitionThatWasNotThereIsDraftedForTheRerun() {
    String run =
        "ALTER TABLE t DROP IF EXISTS PARTITION (dt = 'a'); INSERT INTO t PARTITION (dt = 'a') SELECT id FROM src.orders";
    job.given("CREATE TABLE t (id long, dt string) USING parquet PARTITIONED BY (dt)");

    assertThat(drafted(run).outputs().get(0).option(DatasetOption.WHEN_HALF_WRITTEN))
        .isEqualTo(WhenHalfWritten.FINISH);

    passesTomorrow(run);
    job.rejects("TRUNCATE TABLE t", ViolationType.OUTPUT_OVERWRITE_SCOPE_MISMATCH);
    assertThat(job.rows("TABLE t")).hasSize(3);
  }

  @Test
  void aBackfillKeepsItsScope() {
    Function<String, Job.Code> days =
        list ->
            spark -> {
              for (String day : list.split(" ", -1)) {
                spark.range(1).write().mode("overwrite").json(job.out() + "/dt=" + day);
              }
            };
    drafted(days.apply("2026-01-01 2026-01-02"));
    job.passes(days.apply("2026-02-01"));
    job.rejects(
        spark ->
            spark
                .sql("SELECT 1L id, 'x' dt")
                .write()
                .mode("overwrite")
                .partitionBy("dt")
                .json(job.out()),
        ViolationType.OUTPUT_OVERWRITE_SCOPE_MISMATCH);
  }

  @Test
  void columnsThatNoWriteUsesAreLeftOpen() {
    Contract draft =
        drafted(
            job.with("draftUsedFieldsOnly")
                .sql(
                    "INSERT OVERWRITE DIRECTORY '$OUT' USING json SELECT id FROM (SELECT * FROM src.orders) WHERE amount > 0;"
                        + " INSERT OVERWRITE DIRECTORY '$OUT-2' USING json SELECT country FROM src.orders"));
    assertThat(draft.inputs().get(0).fields())
        .filteredOn(field -> !field.required() || field.type() == DataType.Family.ANY)
        .extracting(Field::name)
        .containsExactly("customer_id");
  }

  @Test
  void twoSchemasOfOnePlaceAndALocalListCostNoDraft() {
    Job.Code run =
        spark -> {
          for (String schema : List.of("id long", "id long, amount double")) {
            spark
                .read()
                .schema(schema)
                .parquet(job.fill("$IN/orders"))
                .select("id")
                .write()
                .mode("append")
                .json(job.out());
          }
          JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
          spark
              .createDataset(context.parallelize(List.of("done"), 1).rdd(), Encoders.STRING())
              .write()
              .mode("append")
              .json(job.out() + "-audit");
        };
    assertThat(drafted(run).inputs().get(0).fields())
        .extracting(Field::required)
        .containsExactly(true, false);
    job.passes(run);
  }

  @Test
  void rowsOfAnRddNeedAReviewer() {
    job.passes(
            spark ->
                spark
                    .createDataFrame(job.read("orders").rdd(), job.read("orders").schema())
                    .write()
                    .json(job.out()))
        .end();
    assertThat(summary().review().diagnostics())
        .singleElement()
        .asString()
        .contains("an RDD", "add them to the draft's inputs")
        .doesNotContain("LogicalRDD");
  }

  private Contract drafted(String statements) {
    return drafted(job.sql(statements));
  }

  /** Makes a dry run that needs no review, and enforces its draft from then on. */
  private Contract drafted(Job.Code code) {
    job.passes(code).end();
    DraftReview review = summary().review();
    assertThat(summary().mergeConflicts()).isEmpty();
    assertThat(review.selfCheckViolations()).isEmpty();
    assertThat(review.diagnostics()).isEmpty();
    String yaml = summary().mergedContractYaml();
    job.set("dryRun", "false").set("contract", job.file("draft.yaml", yaml));
    return ContractParser.parse(yaml, "draft.yaml");
  }

  /** No check may warn, and no output be missing. */
  private void passesTomorrow(String statements) {
    job.passes(statements).end();
    assertThat(job.events(ContractValidationEvent.class))
        .isNotEmpty()
        .allSatisfy(check -> assertThat(check.result().violations()).isEmpty());
  }

  private DryRunSummaryEvent summary() {
    return job.events(DryRunSummaryEvent.class).get(0);
  }
}
