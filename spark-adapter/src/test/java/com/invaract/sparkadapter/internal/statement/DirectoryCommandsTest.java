package com.invaract.sparkadapter.internal.statement;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.input;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT;
import static com.invaract.verification.ViolationType.OUTPUT_LOCATION_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_SAVE_MODE_MISMATCH;
import static com.invaract.verification.ViolationType.UNVERIFIABLE_WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.testing.Job;
import com.invaract.verification.Violation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Commands that delete files of a declared dataset which they don't name. */
class DirectoryCommandsTest {
  private static final String APPEND = "saveMode: append";
  private static final String ALL = " SELECT * FROM src.orders";

  @RegisterExtension
  final Job job =
      new Job().interpreted().set("spark.sql.sources.parallelPartitionDiscovery.parallelism", "1");

  @Test
  void anOverwriteEmptiesEachDatasetBelowIt() {
    job.given(directory("$D/data/work/a/log") + "; " + table("t", "$D/data/work/b/t"))
        .set("scratch", "$D/data/work")
        .under(
            input("raw", "$D/data/work/c/raw", ORDERS),
            output("log", "$D/data/work/a/log", ORDERS, APPEND),
            output("t", "$DB.t", ORDERS, APPEND),
            output("redone", "$D/data/work/d/redone", ORDERS, "saveMode: overwrite"),
            output("parent", "$D/data/work/a", ORDERS, "derivedFrom: []"));

    job.rejects(directory("$D/data/work/a"), OUTPUT_SAVE_MODE_MISMATCH);
    job.rejects(directory("$D/data/work/b"), OUTPUT_SAVE_MODE_MISMATCH);
    job.rejects(directory("$D/data/work/b/t"), OUTPUT_SAVE_MODE_MISMATCH);
    assertThat(job.rejects(directory("$D/data/work/c"), UNVERIFIABLE_WRITE))
        .hasMessageContaining("input 'raw'");
    job.passes(directory("$D/data/work/d") + "; " + directory("$D/data/work/a/log/_tmp"));
    assertThat(job.rows("SELECT * FROM parquet.`$D/data/work/a/log`")).hasSize(3);
  }

  @Test
  void anOutputsOverwriteEmptiesEachTableBelowIt() {
    job.given(table("t", "$OUT/t") + "; " + table("raw", "$D/data/mart/raw"))
        .under(
            input("raw", "$DB.raw", ORDERS),
            output("t", "$DB.t", ORDERS, APPEND),
            out(ORDERS, "derivedFrom: []"),
            output("mart", "$D/data/mart", ORDERS, "derivedFrom: []"),
            output("apart", "$D/data/apart", ORDERS, "derivedFrom: []"));

    job.rejects(directory("$OUT"), OUTPUT_SAVE_MODE_MISMATCH);
    job.rejects(directory("$D/data/mart"), UNVERIFIABLE_WRITE);
    job.given(directory("$D/data/apart/old")).passes(directory("$D/data/apart"));
    assertThat(job.rows("TABLE t UNION ALL TABLE raw")).hasSize(6);
  }

  @Test
  void aReadShowsWhereOnlyThatVeryTableIsStored() {
    job.given(table("orders", "$OUT/orders")).under(input("raw", "orders", ORDERS), out(ORDERS));

    // The name also fits src.orders, which is stored elsewhere.
    job.rejects(directory("$OUT"), UNVERIFIABLE_WRITE);
    job.rejects(directory("$OUT").replace("src.orders", "orders"), UNVERIFIABLE_WRITE);
    assertThat(job.rows("TABLE orders")).hasSize(3);
  }

  @Test
  void aDynamicOverwriteEmptiesOnlyTheDatasetsInItsPartitions() {
    Job.Code overwrite =
        spark ->
            job.read("orders")
                .write()
                .mode("overwrite")
                .option("partitionOverwriteMode", "dynamic")
                .partitionBy("country")
                .parquet(job.fill("$D/data/work"));
    job.given(directory("$D/data/work/log")).set("scratch", "$D/data/work");

    job.under(output("log", "$D/data/work/country=DE/log", ORDERS, APPEND))
        .rejects(overwrite, OUTPUT_SAVE_MODE_MISMATCH);
    job.under(output("log", "$D/data/work/log", ORDERS, APPEND)).passes(overwrite);
    assertThat(job.rows("SELECT * FROM parquet.`$D/data/work/log`")).hasSize(3);
  }

  @Test
  void anUndeclaredOverwriteGetsOnlyTheLocationFinding() {
    job.set("scratch", "staging").under(out(ORDERS, APPEND));

    job.rejects(directory("$D/data"), OUTPUT_LOCATION_MISMATCH);
    job.rejects(directory("$D/data/staging/x"), OUTPUT_LOCATION_MISMATCH);
    job.passes("CREATE TABLE staging USING parquet AS" + ALL + "; DROP TABLE staging");
  }

  @Test
  void aDropTakesOnlyTheFilesThatItOwns() {
    job.given(
            "CREATE TABLE m (id long) USING parquet; CREATE TABLE e (id long) USING parquet LOCATION '$D/data'")
        .given("CREATE TABLE d (id long) USING delta")
        .given("CREATE TABLE p (id long) STORED AS parquet PARTITIONED BY (k int)")
        .given("ALTER TABLE p ADD PARTITION (k = 1) LOCATION '$OUT' PARTITION (k = 2)")
        .set("scratch", "$DB")
        .under(
            out(ORDERS, APPEND),
            output("inM", "$D/data/db/m/log", ORDERS, APPEND),
            output("inD", "$D/data/db/d/log", ORDERS, APPEND));

    for (String statement :
        new String[] {
          "DROP TABLE m",
          "TRUNCATE TABLE m",
          "ALTER TABLE m RENAME TO n",
          "DROP TABLE d",
          "DROP TABLE p",
          "ALTER TABLE p DROP PARTITION (k = 1)",
          "LOAD DATA INPATH '$OUT/*.parquet' INTO TABLE p PARTITION (k = 2)"
        }) {
      job.rejects(statement, OUTPUT_SAVE_MODE_MISMATCH);
    }
    job.rejects(
        spark ->
            job.read("orders")
                .write()
                .mode("overwrite")
                .option("path", job.fill("$D/data/new"))
                .saveAsTable("m"),
        OUTPUT_SAVE_MODE_MISMATCH);
    job.passes("ALTER TABLE p DROP PARTITION (k = 2); DROP TABLE e");
  }

  @Test
  void aDatabaseTakesItsDirectoryAndItsTables() {
    job.given(
            "CREATE DATABASE $DB_x LOCATION '$D/data/x'; CREATE DATABASE $DB_y LOCATION '$D/data/y'")
        .given(directory("$D/data/x/log") + "; " + table("$DB_y.t", "$D/data/t"))
        .set("scratch", "$DB_y")
        .under(
            output("log", "$D/data/x/log", ORDERS, APPEND), output("t", "$DB_y.t", ORDERS, APPEND));

    job.rejects("DROP DATABASE $DB_x", OUTPUT_SAVE_MODE_MISMATCH);
    job.rejects("DROP DATABASE $DB_y CASCADE", OUTPUT_SAVE_MODE_MISMATCH);
    job.passes(
        "CREATE DATABASE $DB_z LOCATION '$D/data/z'; DROP DATABASE $DB_z; DROP DATABASE IF EXISTS $DB_z");
  }

  @Test
  void aVacuumSparesItsOwnTableAndHiddenDirectories() {
    job.given("CREATE TABLE t (id long) USING delta; CREATE TABLE u (id long) USING delta")
        .under(
            output("t", "$DB.t", "id long", APPEND),
            output("hidden", "$D/data/db/t/_bad", ORDERS, APPEND),
            output("nested", "$D/data/db/u/log", ORDERS, APPEND));

    job.rejects("VACUUM u", OUTPUT_SAVE_MODE_MISMATCH);
    job.passes("VACUUM delta.`$D/data/db/t`");
  }

  @Test
  void icebergsMaintenanceStaysInItsOwnTable() {
    job.given("CREATE TABLE ice.$DB.t USING iceberg AS" + ALL + "; " + directory("$OUT"))
        .under(
            out(ORDERS, APPEND),
            output("t", "ice.$DB.t", ORDERS, APPEND),
            output("sibling", "$ICE/$DB/t2", ORDERS, APPEND));
    String orphans = "CALL ice.system.remove_orphan_files(table => '$DB.t'%s)";
    String copy =
        "CALL ice.system.rewrite_table_path(table => '$DB.t', source_prefix => '$ICE', target_prefix => '/x', staging_location => '%s')";

    job.rejects(orphans.formatted(", location => '$D/data'"), OUTPUT_SAVE_MODE_MISMATCH);
    job.rejects(orphans.formatted(", file_list_view => 'files'"), OUTPUT_SAVE_MODE_MISMATCH);
    job.rejects(copy.formatted("$OUT"), UNVERIFIABLE_WRITE);
    job.rejects(copy.formatted("$ICE"), UNVERIFIABLE_WRITE);
    job.passes(orphans.formatted(""));
    assertThat(job.rows("SELECT * FROM ice.$DB.t")).hasSize(3);
  }

  @Test
  void aDropAloneWritesNoOutput() {
    job.given("CREATE TABLE t (id long) USING parquet").under(output("t", "$DB.t", "id long"));

    job.passes("TRUNCATE TABLE t; DROP TABLE t").end();

    assertThat(job.lastResult().violations())
        .extracting(Violation::type)
        .containsExactly(MISSING_OUTPUT);
  }

  private static String directory(String path) {
    return "INSERT OVERWRITE DIRECTORY '" + path + "' USING parquet" + ALL;
  }

  private static String table(String name, String path) {
    return "CREATE TABLE " + name + " USING parquet LOCATION '" + path + "' AS" + ALL;
  }
}
