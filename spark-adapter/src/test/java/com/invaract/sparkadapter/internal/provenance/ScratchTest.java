package com.invaract.sparkadapter.internal.provenance;

import static com.invaract.sparkadapter.testing.Contracts.input;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.verification.ViolationType.OUTPUT_FIELD_NULLABILITY_MISMATCH;
import static com.invaract.verification.ViolationType.RULE_SENSITIVE_FLOW_VIOLATION;
import static com.invaract.verification.ViolationType.UNVERIFIABLE_WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.invaract.sparkadapter.testing.Job;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Scratch data is known by the writes that succeeded, at the version that is read. */
class ScratchTest {
  private static final String CLEAN = "SELECT name v FROM src.customers";
  private static final String TAGGED = "SELECT email v FROM src.customers";
  private static final String FAILING =
      "SELECT if(customer_id > 0, raise_error('no'), name) v FROM src.customers";

  @RegisterExtension final Job job = new Job().interpreted().set("scratch", "$D/tmp, $DB, ice.$DB");

  @BeforeEach
  void contract() {
    job.under(
        input("customers", "$IN/customers", "email string {sensitivityTags: [pii]}"),
        out("v string", "derivedFrom: []"),
        "rules: [{type: forbid_sensitive_flow, tags: [pii]}]");
  }

  @Test
  void aWriteThatFindsOldDataSaysNothingOfIt() {
    job.given(save(TAGGED, "error", "s"));
    assertThatThrownBy(() -> job.passes(save(CLEAN, "error", "s")))
        .hasMessageContaining("already exists");
    job.passes(save(CLEAN, "ignore", "s"));
    job.passes("EXPLAIN INSERT OVERWRITE DIRECTORY '$D/tmp/s' USING parquet " + CLEAN);
    job.rejects(publish("parquet.`$D/tmp/s`"), UNVERIFIABLE_WRITE);
    job.passes(save(CLEAN, "overwrite", "s")).passes(publish("parquet.`$D/tmp/s`"));
    assertThat(job.rows("SELECT * FROM parquet.`$OUT`")).hasSameElementsAs(job.rows(CLEAN));
  }

  @Test
  void anIgnoredOrFailedWriteAddsNothing() {
    job.passes(save(CLEAN, "ignore", "s")).passes(save(TAGGED, "ignore", "s"));
    assertThatThrownBy(() -> job.passes(save(FAILING.replace("name", "email"), "append", "s")))
        .isNotNull();
    job.passes(publish("parquet.`$D/tmp/s`"));
  }

  @Test
  void olderDirectoriesBesideAWrittenOneAreUnknown() {
    job.given(save(TAGGED, "error", "s/n=1"));
    job.passes(save(CLEAN, "error", "s/n=2")).passes(publish("parquet.`$D/tmp/s/n=2`"));
    job.rejects(publish("parquet.`$D/tmp/s`"), UNVERIFIABLE_WRITE);
    job.passes(save(CLEAN, "overwrite", "s/n=1")).passes(publish("parquet.`$D/tmp/s`"));
  }

  @ParameterizedTest
  @CsvSource({"t, delta", "ice.$DB.t, iceberg"})
  void anOverwriteCountsOnceItSucceedsAndNotForOlderVersions(String table, String format) {
    job.passes("CREATE TABLE " + table + " USING " + format + " AS " + TAGGED);
    Object first =
        format.equals("delta")
            ? 0
            : job.rows("SELECT snapshot_id FROM ice.$DB.t.history").get(0).get(0);
    assertThatThrownBy(() -> job.passes("INSERT OVERWRITE " + table + " " + FAILING)).isNotNull();
    job.rejects(publish(table), RULE_SENSITIVE_FLOW_VIOLATION);
    job.passes("INSERT OVERWRITE " + table + " " + CLEAN).passes(publish(table));
    job.rejects(publish(table + " VERSION AS OF " + first), RULE_SENSITIVE_FLOW_VIOLATION);
  }

  @Test
  void aBranchIsNotTheTable() {
    job.passes(
        "CREATE TABLE ice.$DB.t USING iceberg AS "
            + TAGGED
            + "; ALTER TABLE ice.$DB.t CREATE BRANCH b");
    job.passes("INSERT OVERWRITE ice.$DB.t.branch_b " + CLEAN);
    job.rejects(publish("ice.$DB.t"), RULE_SENSITIVE_FLOW_VIOLATION);
    job.passes(
        "INSERT OVERWRITE ice.$DB.t " + CLEAN + "; INSERT INTO ice.$DB.t.branch_b " + TAGGED);
    job.passes(publish("ice.$DB.t"));
    job.rejects(publish("ice.$DB.t.branch_b"), RULE_SENSITIVE_FLOW_VIOLATION);
    job.passes(
        "ALTER TABLE ice.$DB.t REPLACE BRANCH main AS OF VERSION "
            + job.rows("SELECT snapshot_id FROM ice.$DB.t.refs WHERE name = 'b'").get(0).get(0));
    job.rejects(publish("ice.$DB.t"), RULE_SENSITIVE_FLOW_VIOLATION, UNVERIFIABLE_WRITE);
  }

  @Test
  void truncatingForgetsButOnlyForTheWholeTable() {
    job.passes(
        "CREATE TABLE t USING parquet PARTITIONED BY (n) AS SELECT email v, 1 n FROM src.customers");
    job.passes(
        "INSERT INTO t SELECT name, 2 FROM src.customers; TRUNCATE TABLE t PARTITION (n = 2)");
    job.rejects(publish("t"), RULE_SENSITIVE_FLOW_VIOLATION);
    job.passes("TRUNCATE TABLE t; INSERT INTO t SELECT name, 2 FROM src.customers")
        .passes(publish("t"));
  }

  @Test
  void anUpdateMakesTheColumnsUnknown() {
    job.passes(
        "CREATE TABLE ice.$DB.t USING iceberg AS SELECT name v, email FROM src.customers; UPDATE ice.$DB.t SET v = email");
    job.rejects(publish("ice.$DB.t"), UNVERIFIABLE_WRITE);
  }

  @Test
  void thePathsOfScratchFilesCarryTags() {
    job.passes(
        "CREATE TABLE t USING parquet PARTITIONED BY (email) AS SELECT name, email FROM src.customers");
    job.rejects(publish("(SELECT input_file_name() v FROM t)"), RULE_SENSITIVE_FLOW_VIOLATION);
  }

  @Test
  void csvIsReadByPositionWhateverItsHeaderSays() {
    job.passes(
        "CREATE TABLE t USING csv OPTIONS (header true) PARTITIONED BY (n) LOCATION '$D/tmp/s'"
            + " AS SELECT name v, email, 1 n FROM src.customers");
    String view = "CREATE TEMP VIEW %s (%s) USING csv OPTIONS (header true, path '$D/tmp/s'); ";
    job.rejects(
        view.formatted("swapped", "email string, v string") + publish("swapped"),
        RULE_SENSITIVE_FLOW_VIOLATION);
    job.passes(view.formatted("alike", "n int, v string, email string") + publish("alike"));
    assertThat(job.rows("SELECT * FROM parquet.`$OUT`")).hasSameElementsAs(job.rows(CLEAN));
  }

  @Test
  void manyAppendsKeepTheirProofsInBoundedSpaceUnderCheckOnly() {
    job.with("checkOnly").under(out("v long!"));
    for (int batch = 0; batch < 140; batch++) {
      job.passes(save("SELECT id + " + batch + " v FROM range(2)", "append", "s"));
    }
    job.given("CREATE TABLE t (v long) USING parquet LOCATION '$D/tmp/s'").passes(publish("t"));
    job.passes(save("SELECT nullif(id, 1) v FROM range(2)", "append", "s"));
    job.rejects(publish("t"), OUTPUT_FIELD_NULLABILITY_MISMATCH);
  }

  private Job.Code save(String query, String mode, String directory) {
    return spark -> spark.sql(query).write().mode(mode).parquet(job.fill("$D/tmp/" + directory));
  }

  private static String publish(String from) {
    return "INSERT OVERWRITE DIRECTORY '$OUT' USING parquet SELECT v FROM " + from;
  }
}
