package com.invaract.sparkadapter.internal.review;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.in;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.MISSING_INPUT;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT_FIELD;
import static com.invaract.verification.ViolationType.OUTPUT_LOCATION_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_OVERWRITE_SCOPE_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_SAVE_MODE_MISMATCH;
import static com.invaract.verification.ViolationType.RULE_CROSS_JOIN_VIOLATION;
import static com.invaract.verification.ViolationType.UNDECLARED_INPUT;
import static com.invaract.verification.ViolationType.UNVERIFIABLE_WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.invaract.sparkadapter.testing.Job;
import com.invaract.verification.ContractViolationException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StagingTest {
  private static final String ALL = " SELECT * FROM src.orders";
  private static final String NARROW = " SELECT id, country FROM src.orders";
  private static final String SWAP =
      "ALTER TABLE t RENAME TO t_old; ALTER TABLE t_new RENAME TO t; DROP TABLE t_old";
  private static final String EMPTY_T = "CREATE TABLE t (" + ORDERS + ") USING parquet";

  @RegisterExtension final Job job = new Job().interpreted();

  @ParameterizedTest
  @CsvSource({
    "parquet, TABLE",
    "hive, TABLE",
    "delta, TABLE",
    "iceberg, TABLE",
    "parquet, VIEW",
    "iceberg, VIEW"
  })
  void dbtsSwapPassesAndABadStageIsStoppedFirst(String format, String kind) {
    String db = format.equals("iceberg") ? "swaps.$DB." : "$DB.";
    String using = kind.equals("VIEW") ? " AS" : " USING " + format + " AS";
    String create = "CREATE " + kind + " " + db + "m__dbt_tmp" + using;
    // Spark takes a table's new name within its catalog, and Iceberg takes a view's in full.
    String to = kind.equals("VIEW") ? db : "$DB.";
    String aside = "ALTER %s %sm RENAME TO %sm__dbt_backup".formatted(kind, db, to);
    String arrive = "ALTER %s %sm__dbt_tmp RENAME TO %sm".formatted(kind, db, to);
    job.set("spark.sql.catalog.swaps", "org.apache.iceberg.spark.SparkCatalog")
        .set("spark.sql.catalog.swaps.catalog-impl", "org.apache.iceberg.inmemory.InMemoryCatalog")
        .strict()
        .under(
            in("orders"),
            output(
                "m",
                db + "m",
                ORDERS,
                "saveMode: overwrite",
                "stagedAt: [" + db + "m__dbt_tmp]",
                "whenHalfWritten: restore"),
            "enforcement: {scratch: [" + db + "m__dbt_backup]}");
    job.passes("CREATE NAMESPACE IF NOT EXISTS " + db.substring(0, db.length() - 1));

    job.passes(create + ALL + " WHERE id = 1; " + arrive);
    job.rejects(create + NARROW, MISSING_OUTPUT_FIELD);
    job.passes(aside);
    assertThat(rejection(create + NARROW)).hasMessageContaining("Invaract restored output 'm'");
    assertThat(rejection("DROP " + kind + " IF EXISTS " + db + "m"))
        .as("a handler of the error takes the old table for safe under its other name")
        .hasMessageContaining("Repeat that statement");
    assertThat(job.spark().table(job.fill(db + "m")).count()).isEqualTo(1);

    String drop = "DROP " + kind + " IF EXISTS " + db;
    if (!format.equals("delta")) {
      job.passes(create + ALL + " WHERE id = 2; " + drop + "m__dbt_tmp");
    }
    job.passes(String.join("; ", create + ALL, aside, arrive, drop + "m__dbt_backup"));
    assertThat(job.spark().table(job.fill(db + "m")).count()).isEqualTo(3);
    job.end();
    assertThat(job.lastResult().passed()).isTrue();
  }

  @Test
  void aStageIsReadBackAsWhatFedIt() {
    job.given(EMPTY_T + "; CREATE TABLE t_left USING parquet AS" + ALL)
        .strict()
        .with("rejectOpaqueInputs")
        .under(
            in("orders"),
            output(
                "t", "$DB.t", ORDERS, "saveMode: overwrite", "stagedAt: [$DB.t_new, $DB.t_left]"));

    job.passes(
        "CREATE TABLE t_new USING parquet AS"
            + ALL
            + "; INSERT OVERWRITE t SELECT * FROM t_new; DROP TABLE t_new");
    job.rejects("INSERT OVERWRITE t SELECT * FROM t_left", UNDECLARED_INPUT, MISSING_INPUT);

    assertThat(job.rows("SELECT * FROM t")).hasSize(3);
  }

  @Test
  void aDirectoryStageIsMovedByTheJobAndCountsAsItsOutput() {
    job.under(in("orders"), out(ORDERS, "saveMode: overwrite", "stagedAt: ['$OUT.tmp']"));
    job.rejects(
        spark -> job.read("orders").drop("amount").write().parquet(job.out() + ".tmp"),
        MISSING_OUTPUT_FIELD);

    job.under(in("orders"), out(ORDERS, "saveMode: overwrite", "stagedAt: ['$OUT.tmp']"))
        .passes(
            spark -> {
              job.read("orders").write().parquet(job.out() + ".tmp");
              FileSystem.get(spark.sparkContext().hadoopConfiguration())
                  .rename(new Path(job.out() + ".tmp"), new Path(job.out()));
            })
        .end();

    assertThat(job.lastResult().passed()).isTrue();
    assertThat(job.rows("SELECT * FROM parquet.`$OUT`")).hasSize(3);
  }

  @Test
  void onlyAStageThatThisApplicationFilledMayArrive() {
    String arrive = "ALTER TABLE t_new RENAME TO t";
    job.given("CREATE TABLE t_new USING parquet AS" + ALL)
        .under(in("orders"), output("t", "$DB.t", ORDERS, "stagedAt: [$DB.t_new]"));

    job.passes(
        "CREATE TABLE IF NOT EXISTS t_new USING parquet AS"
            + ALL
            + "; CREATE TABLE IF NOT EXISTS t_new LIKE src.orders; INSERT INTO t_new"
            + ALL);
    job.rejects(arrive, UNVERIFIABLE_WRITE);
    assertThatThrownBy(
            () -> job.passes("INSERT OVERWRITE t_new" + ALL + " WHERE assert_true(id < 0) IS NULL"))
        .isNotInstanceOf(ContractViolationException.class);
    job.rejects(arrive, UNVERIFIABLE_WRITE);

    job.passes("DROP TABLE t_new; CREATE TABLE t_new (id long) USING parquet");
    job.rejects(arrive, MISSING_OUTPUT_FIELD);
    job.passes(
        "DROP TABLE t_new; CREATE TABLE t_new LIKE src.orders; INSERT INTO t_new"
            + ALL
            + "; "
            + arrive);
    assertThat(job.rows("SELECT * FROM t")).hasSize(3);
  }

  @Test
  void theRenameIsAnUnboundedOverwrite() {
    job.under(
        in("orders"),
        output("t", "$DB.t", ORDERS, "saveMode: append", "stagedAt: [$DB.t_new]"),
        output("u", "$DB.u", ORDERS, "overwriteScope: [country]", "stagedAt: [$DB.u_new]"));
    job.passes(
        "CREATE TABLE t_new USING parquet AS"
            + ALL
            + "; CREATE TABLE u_new USING parquet AS"
            + ALL);

    job.rejects("ALTER TABLE t_new RENAME TO t", OUTPUT_SAVE_MODE_MISMATCH);
    job.rejects("ALTER TABLE u_new RENAME TO u", OUTPUT_OVERWRITE_SCOPE_MISMATCH);
  }

  @Test
  void rowsAreGuardedAtTheStageAndNotAgainAtTheRename() {
    job.with("runtimeDataQuality")
        .under(
            in("orders"),
            output(
                "t",
                "$DB.t",
                "id long!, amount double {constraints: [{type: range, gte: 0}]}",
                "stagedAt: [$DB.t_new, $DB.t_bad]"));

    assertThat(rejection("CREATE TABLE t_bad USING parquet AS" + ALL))
        .hasMessageContaining("RUNTIME_DATA_QUALITY_VIOLATION");
    job.passes(
        "CREATE TABLE t_new USING parquet AS"
            + ALL
            + " WHERE id < 3; ALTER TABLE t_new RENAME TO t");

    assertThat(job.rows("SELECT * FROM t")).hasSize(2);
  }

  @Test
  void underAPolicyAContractsScratchServesOnlyTheSwap() {
    job.given(EMPTY_T + "; CREATE TABLE other (id long) USING parquet")
        .set(
            "orgPolicy",
            job.file("p.yaml", "{version: '1', inject: {rules: [{type: forbid_cross_join}]}}"))
        .under(
            in("orders"),
            output("t", "$DB.t", ORDERS, "stagedAt: [$DB.t_new]"),
            "enforcement: {scratch: [$DB.t_old]}");

    job.rejects("CREATE TABLE t_old USING parquet AS" + ALL, OUTPUT_LOCATION_MISMATCH);
    job.rejects("ALTER TABLE other RENAME TO t_old", UNVERIFIABLE_WRITE);
    job.rejects(
        "CREATE TABLE t_new USING parquet AS SELECT o.* FROM src.orders o CROSS JOIN range(2)",
        RULE_CROSS_JOIN_VIOLATION);
    job.passes("CREATE TABLE t_new USING parquet AS" + ALL + "; " + SWAP);

    assertThat(job.rows("SELECT * FROM t")).hasSize(3);
  }

  @Test
  void aSwapPassesUnderCheckOnly() {
    job.given(EMPTY_T)
        .with("checkOnly")
        .under(
            in("orders"),
            output("t", "$DB.t", ORDERS, "stagedAt: [$DB.t_new]"),
            "enforcement: {scratch: [$DB.t_old]}");

    job.passes("CREATE TABLE t_new USING parquet AS" + ALL + "; " + SWAP);

    assertThat(job.rows("SELECT * FROM t")).isEmpty();
  }

  private ContractViolationException rejection(String statements) {
    return Job.rejection(catchThrowable(() -> job.passes(statements)));
  }
}
