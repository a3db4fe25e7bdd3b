package com.invaract.sparkadapter.internal.statement;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.in;
import static com.invaract.sparkadapter.testing.Contracts.input;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT_FIELD;
import static com.invaract.verification.ViolationType.OUTPUT_FIELD_NULLABILITY_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_LOCATION_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_SAVE_MODE_MISMATCH;
import static com.invaract.verification.ViolationType.RULE_SENSITIVE_FLOW_VIOLATION;
import static com.invaract.verification.ViolationType.UNVERIFIABLE_WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.testing.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Commands that change which rows a table's name stands for, and write none. */
class DefinitionsTest {
  private static final String APPEND = "saveMode: append";
  private static final String NO_INPUTS = "derivedFrom: []";
  private static final String ALL = " SELECT * FROM src.orders";
  private static final String COPY = "INSERT OVERWRITE DIRECTORY '$OUT' USING parquet" + ALL;

  @RegisterExtension final Job job = new Job().interpreted();

  @Test
  void aTableThatIsCreatedOverFilesAdoptsThem() {
    job.given(COPY).under(in("visits"), output("t", "$DB.t", ORDERS, NO_INPUTS));

    job.rejects("CREATE TABLE t USING parquet LOCATION '$IN/customers'", MISSING_OUTPUT_FIELD);
    job.rejects("CREATE TABLE t (id long) STORED AS parquet LOCATION '$OUT'", MISSING_OUTPUT_FIELD);
    job.rejects("CREATE TABLE t LIKE src.customers LOCATION '$OUT'", MISSING_OUTPUT_FIELD);
    job.rejects("CREATE TABLE t LIKE src.orders LOCATION '$IN/visits'", UNVERIFIABLE_WRITE);
    job.passes("CREATE TABLE other USING parquet LOCATION '$IN/visits'");
    job.passes("CREATE TABLE t USING parquet LOCATION '$OUT'");
    job.passes("CREATE TABLE IF NOT EXISTS t USING parquet LOCATION '$IN/visits'");
    assertThat(job.rows("SELECT amount FROM t")).hasSize(3);
  }

  @Test
  void anOutputsOwnFilesNeedNoProof() {
    String create = "CREATE TABLE %s (id long) USING parquet LOCATION '%s'";
    job.given(COPY + "; " + create.formatted("t", "$IN/orders"))
        .under(out("id long!"), output("t", "$DB.t", "id long!"));

    job.passes(create.formatted("u", "$OUT") + "; DROP TABLE t");
    job.rejects(create.formatted("t", "$IN/visits"), OUTPUT_FIELD_NULLABILITY_MISMATCH);
    job.passes(create.formatted("t", "$IN/orders"));
  }

  @Test
  void aModeThatCreatesItsTableOverFilesIsAnOverwrite() {
    job.under(out(ORDERS, APPEND));
    Job.Code append =
        spark ->
            job.read("orders").write().mode("append").option("path", job.out()).saveAsTable("t");

    job.passes(append).passes(append).given("DROP TABLE t");

    job.rejects(append, OUTPUT_SAVE_MODE_MISMATCH);
    job.rejects(
        "CREATE TABLE IF NOT EXISTS t USING parquet LOCATION '$OUT' AS" + ALL,
        OUTPUT_SAVE_MODE_MISMATCH);
    assertThat(job.rows("SELECT * FROM parquet.`$OUT`")).hasSize(6);
  }

  @Test
  void deltaReplacesTheTableThatIsAtTheLocation() {
    job.given("CREATE TABLE delta.`$OUT` (id long) USING delta").under(out("id long", APPEND));
    String replace = "CREATE OR REPLACE TABLE %s (id long) USING delta";

    job.rejects(replace.formatted("t") + " LOCATION '$OUT'", OUTPUT_SAVE_MODE_MISMATCH);
    job.rejects(replace.formatted("delta.`$OUT`"), OUTPUT_SAVE_MODE_MISMATCH);
    job.passes(replace.formatted("delta.`$D/data/new`"));
  }

  @Test
  void propertiesThatHideRowsAreANewLocation() {
    job.given(
            "CREATE TABLE t (id long) USING csv OPTIONS (sep '|'); CREATE TABLE u (id long) USING csv")
        .given("CREATE TABLE h (id long) STORED AS textfile TBLPROPERTIES ('field.delim' = ',')")
        .under(output("t", "$DB.t", "id long", APPEND), output("h", "$DB.h", "id long", APPEND));

    job.rejects("ALTER TABLE u SET SERDEPROPERTIES (pathGlobFilter = 'x')", UNVERIFIABLE_WRITE);
    for (String change :
        new String[] {
          "t SET SERDEPROPERTIES (pathGlobFilter = 'x')",
          "t SET LOCATION '$OUT'",
          "h SET TBLPROPERTIES ('skip.header.line.count' = '9')",
          "h UNSET TBLPROPERTIES ('field.delim')"
        }) {
      job.rejects("ALTER TABLE " + change, OUTPUT_SAVE_MODE_MISMATCH);
    }
    job.passes("ALTER TABLE t SET SERDEPROPERTIES (sep = '|', compression = 'gzip')");
    job.passes(
        "ALTER TABLE t SET LOCATION '$D/data/db/t'; ALTER TABLE h SET TBLPROPERTIES (a = 'b')");
  }

  @Test
  void icebergsDataPathIsALocation() {
    job.given(
            "CREATE TABLE ice.$DB.t (id long) USING iceberg; CREATE TABLE ice.$DB.u (id long) USING iceberg")
        .given("CREATE TABLE ice.$DB.p (id long) USING iceberg")
        .under(
            out("id long"),
            output("t", "ice.$DB.t", "id long", APPEND),
            output("p", "$ICE/$DB/p", "id long"));
    String set = "ALTER TABLE ice.$DB.%s SET TBLPROPERTIES ('write.data.path' = '%s')";

    job.rejects(set.formatted("u", "$D/data/x"), UNVERIFIABLE_WRITE);
    job.rejects(set.formatted("p", "$D/data/x"), OUTPUT_LOCATION_MISMATCH);
    job.rejects(set.formatted("t", "$OUT"), UNVERIFIABLE_WRITE);
    job.rejects(
        "CREATE TABLE ice.$DB.n (id long) USING iceberg TBLPROPERTIES ('write.data.path' = '$OUT')",
        UNVERIFIABLE_WRITE);
    job.passes(set.formatted("u", "$ICE/$DB/u/files") + "; " + set.formatted("t", "$D/data/x"));
    job.passes("ALTER TABLE ice.$DB.u UNSET TBLPROPERTIES ('write.data.path')");
  }

  @Test
  void anotherSnapshotIsAnOverwriteUnlessItOnlyAddsRows() {
    job.given("CREATE TABLE ice.$DB.t USING iceberg AS" + ALL)
        .given(
            "ALTER TABLE ice.$DB.t CREATE BRANCH more; ALTER TABLE ice.$DB.t CREATE BRANCH fewer")
        .given("INSERT INTO ice.$DB.t.branch_more" + ALL + "; DELETE FROM ice.$DB.t.branch_fewer")
        .under(output("t", "ice.$DB.t", ORDERS, APPEND));
    Object emptied =
        job.rows("SELECT snapshot_id FROM ice.$DB.t.refs WHERE name = 'fewer'").get(0).get(0);

    for (String statement :
        new String[] {
          "CALL ice.system.rollback_to_timestamp('$DB.t', TIMESTAMP '2999-01-01 00:00:00')",
          "CALL ice.system.fast_forward('$DB.t', 'main', 'fewer')",
          "CALL ice.system.cherrypick_snapshot('$DB.t', %s)",
          "ALTER TABLE ice.$DB.t REPLACE BRANCH main AS OF VERSION %s",
          "ALTER TABLE ice.$DB.t SET TBLPROPERTIES ('current-snapshot-id' = '%s')"
        }) {
      job.rejects(statement.formatted(emptied), OUTPUT_SAVE_MODE_MISMATCH);
    }
    job.passes("CALL ice.system.fast_forward('$DB.t', 'main', 'more')");
    assertThat(job.rows("SELECT * FROM ice.$DB.t")).hasSize(6);
  }

  @Test
  void aRenameIsAFlowAndTakesTheOldNameAway() {
    job.given(
            "CREATE TABLE raw (email string) USING parquet; CREATE TABLE log (email string) USING parquet")
        .given(
            "CREATE TABLE tagged (email string) USING parquet; CREATE TABLE plain (email string) USING parquet")
        .under(
            input("raw", "$DB.raw", "email string"),
            output("log", "$DB.log", "email string", APPEND),
            output("tagged", "$DB.tagged", "email string {sensitivityTags: [pii]}"),
            output("t", "$DB.t", "email string"),
            "rules: [{type: forbid_sensitive_flow, tags: [pii]}]");

    job.rejects("ALTER TABLE raw RENAME TO t", UNVERIFIABLE_WRITE);
    job.rejects("ALTER TABLE log RENAME TO t", OUTPUT_SAVE_MODE_MISMATCH);
    job.rejects("ALTER TABLE tagged RENAME TO t", RULE_SENSITIVE_FLOW_VIOLATION);
    job.passes("ALTER TABLE plain RENAME TO t; ALTER TABLE tagged ADD COLUMNS (n int)");
  }
}
