package com.invaract.sparkadapter.internal.dryrun;

import static com.invaract.verification.ViolationType.MISSING_OUTPUT_FIELD;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.contract.Contract;
import com.invaract.sparkadapter.ContractEnforcementRule;
import com.invaract.sparkadapter.testing.Cases;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.Technology;
import com.invaract.verification.notification.ContractInferenceEvent;
import com.invaract.verification.notification.DryRunSummaryEvent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

class DryRunTest {
  @RegisterExtension
  final Job job = new Job().interpreted().strict().with("dryRun").set("jobId", "nightly");

  @Test
  void theMergedDraftEnforcesTomorrowsRunAndStopsADroppedColumn() {
    Technology.assumeInstalled("delta");
    job.set("draftPath", "$D/draft.yaml").set("contract.metadata.owner", "sales");
    job.passes(day("2026-01-01", "*")).end();
    assertThat(job.events(ContractInferenceEvent.class))
        .hasSize(2)
        .allSatisfy(
            event ->
                assertThat(event.status() + " " + event.selfCheck()).isEqualTo("INFERRED PASSED"));
    assertThat(Path.of(job.fill("$D/draft.yaml")))
        .hasContent(summary().mergedContractYaml())
        .content()
        .contains("id: nightly", "owner: sales");

    job.set("dryRun", "false").set("contract", "$D/draft.yaml").passes(day("2026-01-02", "*"));
    job.rejects(day("2026-01-02", "id"), MISSING_OUTPUT_FIELD);
  }

  @TestFactory
  Stream<DynamicTest> aDraftEnforcesTheSameJobsNextRun() {
    job.given(
        "CREATE TABLE d USING delta AS SELECT * FROM src.orders; CREATE VIEW v AS SELECT * FROM src.orders");
    return Cases.of(
        """
   DROP TABLE IF EXISTS a; CREATE TABLE a USING parquet AS SELECT * FROM v
   CREATE TABLE IF NOT EXISTS b (id long) USING orc; TRUNCATE TABLE b; INSERT INTO b SELECT id FROM src.visits
   INSERT OVERWRITE DIRECTORY '$D/data/e' USING json SELECT 1 id; CREATE TABLE delta.`$D/data/e/below` USING delta AS SELECT 1 id; CREATE OR REPLACE VIEW w AS SELECT * FROM d
   CREATE OR REPLACE TABLE r (id long) USING delta; INSERT INTO r SELECT 1L
   CREATE OR REPLACE TABLE delta.`$D/data/r` (id long) USING delta; INSERT INTO delta.`$D/data/r` SELECT 1L
   INSERT OVERWRITE DIRECTORY '$D/data/f' USING json SELECT 1 id; CREATE TABLE IF NOT EXISTS f (id int) USING json LOCATION '$D/data/f/below'; INSERT INTO f SELECT 1
   DELETE FROM d WHERE id = 1; INSERT INTO d SELECT * FROM src.orders WHERE id = 1
   INSERT OVERWRITE DIRECTORY '$OUT' USING json SELECT * FROM parquet.`$IN/visits/dt=2026-01-0*`
   INSERT OVERWRITE DIRECTORY '$OUT' USING json SELECT id `no`, id `a: #b`, map('k', array(struct(id `x y`))) m FROM src.orders
   """,
        row -> {
          job.end().with("dryRun").passes(row.get(0)).end();
          job.set("dryRun", "false")
              .set("contract", job.file("draft.yaml", summary().mergedContractYaml()))
              .passes(row.get(0));
          assertThat(job.lastResult().passed()).isTrue();
        });
  }

  @Test
  void aTableThatEachRunRegistersIsDeclaredByItsPath() {
    String run =
        "CREATE TABLE IF NOT EXISTS t (id long) USING parquet LOCATION '$OUT'; INSERT INTO t SELECT 1L";
    String forget = "DROP TABLE t";
    job.given(run + "; " + forget).passes(run).end().given(forget);
    String draft = summary().mergedContractYaml();
    assertThat(draft).contains(job.out(), "nullable: false");

    job.set("dryRun", "false").set("contract", job.file("draft.yaml", draft)).passes(run);
    assertThat(job.rows("TABLE t")).hasSize(3);

    job.end().with("dryRun").passes(forget + "; " + run).end();
    assertThat(summary().mergedContractYaml()).contains(job.fill("$DB.t"));
  }

  @Test
  void eachStatementGetsItsStatusAndAllOfThemRun() {
    job.given(Technology.DELTA.create("t") + "; " + Technology.ICEBERG.create("t"));
    long snapshot =
        job.rows("SELECT snapshot_id FROM ice.$DB.iceberg_t.snapshots").get(0).getLong(0);
    job.passes(
            "DELETE FROM delta_t WHERE id = 1; RESTORE TABLE delta_t TO VERSION AS OF 0; CALL ice.system.rollback_to_snapshot('$DB.iceberg_t', "
                + snapshot
                + ")")
        .end();

    assertThat(summary().statusCounts())
        .isEqualTo(
            Map.of("INFERRED_DEGRADED", 1L, "SKIPPED_UNRECOGNIZED", 1L, "SKIPPED_UNSUPPORTED", 1L));
    assertThat(job.rows("SELECT * FROM delta_t")).hasSize(3);
  }

  @Test
  void writesThatDisagreeMakeNoContract() {
    job.passes(
            spark -> {
              job.read("orders").write().parquet(job.out());
              job.read("customers").write().mode("overwrite").parquet(job.out());
            })
        .end();

    assertThat(summary().mergeStatus()).hasToString("CONFLICT");
    assertThat(summary().mergedContractYaml()).isNull();
  }

  @Test
  void settingsThatCannotBeUsedStopNothing() {
    job.set("contract", "nowhere.yaml")
        .set("orgPolicy", "nowhere.yaml")
        .set("scratch", "${unset}")
        .set("drafPath", "x")
        .set("draftPath", "nofs://x/y");
    job.passes(spark -> job.read("orders").write().parquet(job.out())).end();

    assertThat(summary().statusCounts()).isEqualTo(Map.of("INFERRED", 1L));
  }

  @Test
  void aCallbackGetsEachDraftAndCannotFailTheJob() {
    List<Contract> drafts = new ArrayList<>();
    SparkSession spark =
        job.session(
            extensions ->
                extensions.injectCheckRule(
                    ContractEnforcementRule.dryRun(
                        draft -> {
                          drafts.add(draft);
                          throw new IllegalStateException();
                        })));
    spark.table("src.orders").count();
    spark.table("src.orders").write().json(job.out());

    assertThat(drafts)
        .singleElement()
        .satisfies(draft -> assertThat(draft.inputs().get(0).location()).isEqualTo("src.orders"));
    assertThat(job.rows("SELECT * FROM json.`$OUT`")).hasSize(3);
  }

  private Job.Code day(String day, String columns) {
    return spark -> {
      job.read("visits/dt=" + day)
          .join(job.read("orders"), "id")
          .selectExpr(columns)
          .write()
          .mode("overwrite")
          .parquet(job.out() + "/dt=" + day);
      job.read("customers")
          .localCheckpoint()
          .write()
          .format("delta")
          .mode("append")
          .saveAsTable("people");
    };
  }

  private DryRunSummaryEvent summary() {
    return job.events(DryRunSummaryEvent.class).get(0);
  }
}
