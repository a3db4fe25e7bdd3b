package com.invaract.sparkadapter.internal.hooks;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT_FIELD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.Technology;
import org.apache.spark.sql.AnalysisException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Spark drops the table of an overwrite before it plans the write. */
class SaveAsTableTest {
  @RegisterExtension final Job job = new Job().interpreted();

  @ParameterizedTest
  @EnumSource(names = {"FILES", "HIVE", "DELTA"})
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
}
