package com.invaract.sparkadapter.internal.statement;

import static com.invaract.sparkadapter.testing.Contracts.input;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT_FIELD;
import static com.invaract.verification.ViolationType.OUTPUT_SAVE_MODE_MISMATCH;
import static com.invaract.verification.ViolationType.UNVERIFIABLE_WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.testing.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Permanent views that a contract declares. */
class ViewsTest {
  private static final String NAMES = " AS SELECT name FROM spark_catalog.src.customers";
  private static final String EMAILS = " AS SELECT email FROM spark_catalog.src.customers";

  @RegisterExtension final Job job = new Job().interpreted();

  @ParameterizedTest
  @ValueSource(strings = {"$DB.", "views.$DB."})
  void definingAViewOverwritesIt(String in) {
    job.set("spark.sql.catalog.views", "org.apache.iceberg.spark.SparkCatalog")
        .set("spark.sql.catalog.views.catalog-impl", "org.apache.iceberg.inmemory.InMemoryCatalog")
        .under(
            input("raw", in + "raw", "name string"),
            output("v", in + "v", "name string", "derivedFrom: []", "saveMode: overwrite"),
            output("log", in + "log", "name string", "derivedFrom: []", "saveMode: append"));
    job.passes("CREATE NAMESPACE views.$DB; CREATE VIEW " + in + "other" + EMAILS);

    job.rejects("CREATE VIEW " + in + "v" + EMAILS, MISSING_OUTPUT_FIELD);
    job.rejects("ALTER VIEW " + in + "other RENAME TO " + in + "v", MISSING_OUTPUT_FIELD);
    job.rejects("CREATE VIEW " + in + "log" + NAMES, OUTPUT_SAVE_MODE_MISMATCH);
    job.rejects("CREATE OR REPLACE VIEW " + in + "raw" + NAMES, UNVERIFIABLE_WRITE);
    job.passes(
        "CREATE VIEW " + in + "v (name)" + EMAILS + "; CREATE OR REPLACE VIEW " + in + "v" + NAMES);
    assertThat(job.spark().table(job.fill(in + "v")).collectAsList()).hasSize(2);
    job.passes(
        "DROP VIEW " + in + "v; DROP VIEW " + in + "other; DROP VIEW IF EXISTS " + in + "raw");
  }

  @Test
  void anInputKeepsItsDefinition() {
    job.given("CREATE VIEW raw" + NAMES + "; CREATE VIEW v" + NAMES)
        .under(input("raw", "$DB.raw", "name string"), output("v", "$DB.v", "name string"));

    for (String statement :
        new String[] {
          "ALTER VIEW raw" + EMAILS,
          "ALTER VIEW raw RENAME TO other",
          "ALTER VIEW raw SET TBLPROPERTIES ('view.query.out.col.0' = 'email')",
          "DROP VIEW raw"
        }) {
      job.rejects(statement, UNVERIFIABLE_WRITE);
    }
    job.rejects("ALTER VIEW v AS SELECT name AS n FROM raw", MISSING_OUTPUT_FIELD);
    job.passes(
        "CREATE VIEW IF NOT EXISTS raw" + EMAILS + "; ALTER VIEW raw SET TBLPROPERTIES (a = 'b')");
    job.passes(
        "ALTER VIEW v AS SELECT * FROM raw; CREATE TEMP VIEW raw" + EMAILS + "; DROP VIEW raw");
  }

  @Test
  void noGuardStandsInForAProof() {
    job.with("runtimeDataQuality").under(output("v", "$DB.v", "name string!"));

    job.rejects("CREATE VIEW v" + NAMES, UNVERIFIABLE_WRITE);
    job.passes("CREATE VIEW v" + NAMES + " WHERE name IS NOT NULL");
    assertThat(job.rows("SELECT * FROM v")).hasSize(2);
  }

  @Test
  void checkOnlyJudgesAViewAndMakesNone() {
    job.with("checkOnly").under(output("v", "$DB.v", "name string"));
    var before = job.state();

    job.rejects("CREATE VIEW v" + EMAILS, MISSING_OUTPUT_FIELD);
    job.passes("CREATE VIEW v" + NAMES + "; SELECT name FROM v").end();

    assertThat(job.lastResult().passed()).isTrue();
    assertThat(job.state()).isEqualTo(before);
  }
}
