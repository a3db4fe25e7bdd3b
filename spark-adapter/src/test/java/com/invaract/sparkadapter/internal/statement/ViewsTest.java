package com.invaract.sparkadapter.internal.statement;

import static com.invaract.sparkadapter.testing.Contracts.input;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.MISSING_INPUT;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT_FIELD;
import static com.invaract.verification.ViolationType.OUTPUT_SAVE_MODE_MISMATCH;
import static com.invaract.verification.ViolationType.UNDECLARED_INPUT;
import static com.invaract.verification.ViolationType.UNVERIFIABLE_WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.internal.shim.Catalogs;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.SinceSpark;
import java.util.Locale;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.ViewCatalog;
import org.junit.jupiter.api.Tag;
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
  @SinceSpark("4.2")
  @Tag("core")
  void theViewsOfAV2CatalogAreCheckedAlike() {
    String in = "v2.a.b.";
    job.set(
            "spark.sql.catalog.v2",
            "org.apache.spark.sql.connector.catalog.InMemoryRelationCatalog")
        .with("rejectUndeclaredInputs")
        .under(
            input("raw", in + "raw", "name string"),
            output("v", in + "v", "name string", "saveMode: overwrite"));
    // The catalog lives in the session, so the input gets its name past any plan.
    job.passes("CREATE VIEW " + in + "first" + NAMES + "; CREATE VIEW " + in + "other" + EMAILS);
    String[] namespace = {"a", "b"};
    job.passes(
        spark ->
            ((ViewCatalog) Catalogs.of(spark).catalog("v2"))
                .renameView(Identifier.of(namespace, "first"), Identifier.of(namespace, "raw")));
    String raw = " FROM " + in + "raw";

    job.rejects("CREATE VIEW " + in + "v AS SELECT name AS n" + raw, MISSING_OUTPUT_FIELD);
    job.passes("CREATE VIEW " + in + "v (name) AS SELECT upper(name)" + raw);
    job.rejects("ALTER VIEW " + in + "v AS SELECT name AS n" + raw, MISSING_OUTPUT_FIELD);
    for (String statement :
        new String[] {
          "CREATE OR REPLACE VIEW %sraw" + EMAILS,
          "ALTER VIEW %sraw RENAME TO gone",
          "ALTER VIEW %sraw SET TBLPROPERTIES ('view.sqlConfig.spark.sql.ansi.enabled' = 'false')",
          "ALTER VIEW %sraw WITH SCHEMA EVOLUTION",
          "CREATE OR REPLACE VIEW %sv WITH METRICS LANGUAGE YAML AS $$ version: 0.1 $$",
          "DROP VIEW %sraw"
        }) {
      job.rejects(statement.formatted(in), UNVERIFIABLE_WRITE);
    }
    assertThat(job.spark().table(in + "v").collectAsList())
        .extracting(row -> row.getString(0))
        .hasSize(2)
        .allMatch(name -> name.equals(name.toUpperCase(Locale.ROOT)));
    job.passes("ALTER VIEW " + in + "raw SET TBLPROPERTIES (a = 'b'); DROP VIEW " + in + "v");
    job.rejects(
        "ALTER VIEW " + in + "other RENAME TO v",
        MISSING_INPUT,
        UNDECLARED_INPUT,
        MISSING_OUTPUT_FIELD);
    job.passes("DROP VIEW " + in + "other; DROP VIEW IF EXISTS " + in + "other");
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
