package com.invaract.sparkadapter.internal.hooks;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT_FIELD;
import static com.invaract.verification.ViolationType.OUTPUT_PARTITIONING_MISMATCH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.Technology;
import java.util.List;
import org.apache.spark.sql.AnalysisException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Spark drops the table of an overwrite before it plans the write. */
class SaveAsTableTest {
  @RegisterExtension final Job job = new Job().interpreted();

  @ParameterizedTest
  @EnumSource(names = {"FILES", "HIVE", "DELTA"})
  @Tag("core")
  void aRejectionOrAnAnalysisErrorKeepsTheTableAndTheNextRunWorks(Technology technology) {
    String table = job.fill(technology.table("t"));
    job.given(technology.create("t") + "; ALTER TABLE " + table + " SET TBLPROPERTIES (kept='yes')")
        .under(output("t", table, ORDERS));

    job.rejects(
        spark -> job.read("customers").write().mode("overwrite").saveAsTable(table),
        MISSING_OUTPUT_FIELD);
    assertThatThrownBy(
            () ->
                job.read("orders")
                    .write()
                    .partitionBy("absent")
                    .mode("overwrite")
                    .saveAsTable(table))
        .isInstanceOf(AnalysisException.class);
    assertThat(job.rows("SELECT * FROM " + table)).hasSize(3);
    assertThat(job.rows("SHOW TBLPROPERTIES " + table).toString()).contains("kept");

    job.passes(spark -> job.read("orders").limit(1).write().mode("overwrite").saveAsTable(table));
    assertThat(job.rows("SELECT * FROM " + table)).hasSize(1);
    assertThat(job.rows("SHOW TBLPROPERTIES " + table).toString()).doesNotContain("kept");
  }

  @Test
  void aDynamicOverwriteKeepsOtherPartitionsOnlyOfAnExternalTable() {
    String columns = ORDERS + " {partitioned: true}";
    job.given(Technology.FILES.create("t"))
        .given(
            "CREATE TABLE e USING parquet PARTITIONED BY (country) LOCATION '$OUT' AS TABLE src.orders")
        .under(
            output("managed", "$DB.files_t", columns, "partitionOverwriteMode: dynamic"),
            output("external", "$DB.e", columns, "partitionOverwriteMode: dynamic"));

    job.rejects(dynamic("files_t", "$D/data/db/files_t"), OUTPUT_PARTITIONING_MISMATCH);
    job.rejects(dynamic("e", "$D/data/elsewhere"), OUTPUT_PARTITIONING_MISMATCH);
    job.passes(dynamic("e", "$OUT"));
    assertThat(job.rows("SELECT * FROM e")).hasSize(3);
  }

  private Job.Code dynamic(String table, String path) {
    return spark ->
        job.read("orders")
            .where("id = 1")
            .write()
            .mode("overwrite")
            .option("partitionOverwriteMode", "dynamic")
            .option("path", job.fill(path))
            .partitionBy("country")
            .saveAsTable(table);
  }

  @Test
  void aDropThatWasHeldBackNeverHappensLater() {
    job.given(Technology.FILES.create("t")).under(output("t", "$DB.files_t", ORDERS));
    job.rejects(
        spark -> job.read("customers").write().mode("overwrite").saveAsTable("files_t"),
        MISSING_OUTPUT_FIELD);
    job.passes(
        spark ->
            job.read("orders")
                .write()
                .partitionBy("country")
                .mode("append")
                .saveAsTable("files_t"));

    assertThat(job.rows("SELECT * FROM files_t")).hasSize(6);
  }

  @Test
  void noFailureBeforeTheWriteCostsTheTableThenOrLater() {
    String checked = ORDERS.replace("id long", "id long!");
    job.given(Technology.FILES.create("t"))
        .with("runtimeDataQuality")
        .under(
            output("t", "$DB.files_t", ORDERS.replace("country string", "country string!")),
            output("copy", "$DB.copy", checked));
    for (String failing :
        List.of(
            "SELECT * FROM src.customers",
            "SELECT *, id FROM src.orders",
            "SELECT * FROM src.orders WHERE raise_error('broken') IS NULL",
            "SELECT * FROM src.orders WHERE id IN (SELECT id FROM files_t)")) {
      assertThatThrownBy(
          () ->
              job.passes(
                  spark -> spark.sql(failing).write().mode("overwrite").saveAsTable("files_t")));
      job.passes(spark -> spark.table("files_t").write().mode("overwrite").saveAsTable("copy"));

      assertThat(job.rows("SELECT * FROM files_t")).as(failing).hasSize(3);
      assertThat(job.rows("SELECT * FROM copy")).as(failing).hasSize(3);
    }
  }
}
