package com.invaract.sparkadapter.internal.table;

import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.DATA_QUALITY_VIOLATION;
import static com.invaract.verification.ViolationType.OUTPUT_FIELD_NULLABILITY_MISMATCH;
import static com.invaract.verification.ViolationType.UNVERIFIABLE_WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.Technology;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The rows that a table already has are judged in each column that is added to it. */
class AddedColumnTest {
  @RegisterExtension final Job job = new Job().interpreted();

  @ParameterizedTest
  @EnumSource(names = {"FILES", "HIVE", "DELTA", "ICEBERG", "JDBC"})
  void oldRowsGetNull(Technology technology) {
    String table = technology.table("t");
    String using = technology == Technology.JDBC ? "" : " USING " + technology.provider();
    job.given("CREATE TABLE " + table + " (id long)" + using)
        .under(output("t", table, "id long, a int? {nullable: false}, b int? {nullable: false}"));

    job.passes("ALTER TABLE " + table + " ADD COLUMN a int");
    job.passes("INSERT INTO " + table + " VALUES (1, 2)");
    job.rejects("ALTER TABLE " + table + " ADD COLUMN b int", OUTPUT_FIELD_NULLABILITY_MISMATCH);
  }

  @Test
  void oldRowsGetTheDefault() {
    job.given("CREATE TABLE t USING parquet AS SELECT 1 id")
        .with("runtimeDataQuality")
        .under(output("t", "$DB.t", "n int! {constraints: [{type: range, gte: 0}]}"));

    job.rejects("ALTER TABLE t ADD COLUMN n int DEFAULT -1", DATA_QUALITY_VIOLATION);
    job.passes("ALTER TABLE t ADD COLUMN n int DEFAULT 0");
    assertThat(job.rows("SELECT n FROM t")).singleElement().hasToString("[0]");
  }

  @ParameterizedTest
  @EnumSource(names = {"DELTA", "ICEBERG"})
  void aMergedSchemaLeavesOldRowsThatNoGuardSees(Technology technology) {
    String table = technology.table("t");
    job.given(
            "CREATE TABLE "
                + table
                + " USING "
                + technology.provider()
                + " TBLPROPERTIES ('write.spark.accept-any-schema' = 'true') AS SELECT named_struct('a', 1) s")
        .with("runtimeDataQuality")
        .under(
            output(
                "t",
                technology.address("t"),
                "s struct {properties: [{name: b, type: int, nullable: false}]}"));

    job.rejects(merging(technology, "append"), OUTPUT_FIELD_NULLABILITY_MISMATCH);
    job.rejects("ALTER TABLE " + table + " ADD COLUMN s.b int", OUTPUT_FIELD_NULLABILITY_MISMATCH);
    job.passes(merging(technology, "overwrite"));
    assertThat(job.rows("SELECT s.b FROM " + table)).singleElement().hasToString("[2]");
  }

  @Test
  void aRenamedColumnKeepsItsValues() {
    job.given(
            "CREATE TABLE ice.$DB.t (a int NOT NULL, b int) USING iceberg; INSERT INTO ice.$DB.t VALUES (1, -1)")
        .with("runtimeDataQuality")
        .under(
            output(
                "t",
                "ice.$DB.t",
                "x int? {nullable: false}, y int? {constraints: [{type: range, gte: 0}]}"));

    job.passes("ALTER TABLE ice.$DB.t RENAME COLUMN a TO x");
    job.rejects("ALTER TABLE ice.$DB.t RENAME COLUMN b TO y", UNVERIFIABLE_WRITE);
  }

  private Job.Code merging(Technology technology, String mode) {
    return spark ->
        spark
            .sql("SELECT named_struct('a', 1, 'b', 2) s")
            .write()
            .format(technology.provider())
            .options(technology.options(job, "t"))
            .option("mergeSchema", true)
            .mode(mode)
            .save();
  }
}
