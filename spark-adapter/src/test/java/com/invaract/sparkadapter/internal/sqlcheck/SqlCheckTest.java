package com.invaract.sparkadapter.internal.sqlcheck;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.input;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.testing.Cases;
import com.invaract.sparkadapter.testing.Contracts;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.Sessions;
import com.invaract.sparkadapter.testing.Technology;
import com.invaract.sparkadapter.testing.TestSpark;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSessionExtensions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

class SqlCheckTest {
  @RegisterExtension final Job job = new Job();

  @TestFactory
  Stream<DynamicTest> findings() {
    job.file(
        "contract.yaml",
        Contracts.of(
            input("orders", "s3://lake/raw/orders", ORDERS),
            input(
                "customers",
                "crm.main.customers",
                "customer_id long, email string {sensitivityTags: [pii]}"),
            output(
                "totals",
                "sales.totals",
                "country string!, total double",
                "derivedFrom: [orders]",
                "format: delta"),
            "rules: [{type: forbid_sensitive_flow, tags: [pii]}, {type: forbid_unconditional_delete}]"));
    return Cases.of(
        """
   fine | INSERT INTO sales.totals SELECT country, sum(amount) FROM orders WHERE country > '' GROUP BY 1
   fine | INSERT OVERWRITE sales.totals SELECT 'a;b', amount FROM parquet.`s3://lake/raw/orders` -- it's ; fine
   fine | SET land = DE;~CREATE TEMP VIEW o AS SELECT * FROM orders;~USE sales;~INSERT INTO totals SELECT '${land}', amount FROM o;~OPTIMIZE totals
   fine | CREATE OR REPLACE TABLE sales.totals USING delta AS SELECT 'DE' country, amount total FROM orders
   fine | MERGE INTO sales.totals t USING orders o ON t.country = o.country WHEN MATCHED THEN UPDATE SET total = amount
   1 OUTPUT_FIELD_NULLABILITY_MISMATCH | INSERT INTO sales.totals SELECT country, amount FROM orders
   2 MISSING_OUTPUT_FIELD | SELECT 1;~INSERT INTO sales.totals SELECT 'DE' FROM orders
   1 OUTPUT_FIELD_TYPE_MISMATCH | INSERT INTO sales.totals SELECT 'DE', country total FROM orders
   1 OUTPUT_FORMAT_MISMATCH | CREATE TABLE sales.totals USING orc AS SELECT 'DE' country, amount total FROM orders
   1 OUTPUT_LOCATION_MISMATCH | INSERT INTO sales.other SELECT 1
   1 UNDECLARED_INPUT | INSERT INTO sales.totals SELECT 'DE', 1 FROM elsewhere
   1 RULE_SENSITIVE_FLOW_VIOLATION | INSERT INTO sales.totals SELECT nvl(email, ''), amount FROM orders JOIN crm.main.customers USING (customer_id)
   1 RULE_UNCONDITIONAL_DELETE | DELETE FROM sales.totals
   1 MISSING_OUTPUT_FIELD | CREATE VIEW sales.totals AS SELECT amount total FROM orders
   2 SQL_ERROR | INSERT INTO sales.totals~SELECT 'DE', amuont FROM orders
   1 SQL_ERROR | INSRT INTO sales.totals
   1 UNUSABLE_FILE | /* never closed~DELETE FROM sales.totals
   19 MISSING_OUTPUT | SELECT 1
   """,
        row -> assertThat(check(row.get(1).replace('~', '\n'))).isEqualTo(row.get(0)));
  }

  @TestFactory
  Stream<DynamicTest> aPatternGivesEachOfItsNamesATable() {
    job.file(
        "contract.yaml",
        Contracts.of(
            input("feed", "/in/orders_{date}", ORDERS),
            output("snap", "dw.snap_{date}", "id long"),
            output("weekly", "dw.weekly", "id long", "optional: true")));
    return Cases.of(
        """
        fine | INSERT INTO dw.snap_20261225 SELECT id FROM parquet.`/in/orders_2026-12-25`
        fine | INSERT INTO snap SELECT id FROM feed
        1 MISSING_OUTPUT_FIELD | CREATE TABLE dw.snap_2026_12_25 USING orc AS SELECT amount FROM feed
        1 OUTPUT_LOCATION_MISMATCH | INSERT INTO dw.snap_v2 SELECT id FROM feed
        """,
        row -> assertThat(check(row.get(1))).isEqualTo(row.get(0)));
  }

  @Test
  void touchesNoFileAndNoTable() {
    job.given(Technology.FILES.create("t"))
        .file("contract.yaml", Contracts.of(out("id long"), output("t", "$DB.files_t", "id long")));
    Set<String> before = job.state();

    assertThat(
            check(
                "INSERT OVERWRITE DIRECTORY '$OUT' USING csv SELECT 1L id; INSERT INTO $DB.files_t SELECT 1L; DROP TABLE $DB.files_t; CREATE TABLE $DB.n (a int) USING csv LOCATION '$D/data/n'"))
        .isEqualTo("fine");
    assertThat(job.state()).isEqualTo(before);
  }

  @TestFactory
  Stream<DynamicTest> aDatasetWithoutASchemaIsNamedAsTheCause() {
    job.file(
        "contract.yaml",
        """
        id: job
        version: 1.0.0
        inputs: [{name: raw, location: db.raw}]
        outputs:
          - {name: copy, location: db.copy, derivedFrom: []}
          - {name: ids, location: db.ids, derivedFrom: [], schema: {fields: [{name: id, type: long, required: true}]}}
        """);
    return Cases.of(
        """
        raw  | INSERT INTO db.ids SELECT id FROM db.raw
        raw  | INSERT INTO db.ids SELECT * FROM db.raw
        raw  | CREATE TABLE db.ids USING parquet AS SELECT * FROM db.raw
        copy | INSERT INTO db.copy SELECT 1
        """,
        row ->
            assertThat(findingsOf(row.get(1)))
                .first()
                .extracting(SqlFinding::message)
                .isEqualTo("'" + row.get(0) + "' has no 'schema', so its columns are not known"));
  }

  @TestFactory
  @Tag("core")
  Stream<DynamicTest> sparksErrorsQuoteNoLiteral() {
    job.file("contract.yaml", Contracts.of(out("id long")));
    return Cases.of(
        """
        SELECT array(1) + sha2('hunter2', 256)
        SELECT array(1) + "it\\"s hunter2"
        SELECT DATE'hunter2'
        SELECT 1 AS 'hunter2'
        SET salt = hunter2; SELECT array(1) + '${salt}'
        SELECT nothing FROM (SELECT upper('hunter2'))
        """,
        row ->
            assertThat(findingsOf(row.get(0)))
                .singleElement()
                .extracting(SqlFinding::message)
                .asString()
                .contains("***")
                .doesNotContain("hunter2"));
  }

  private List<SqlFinding> findingsOf(String sql) {
    return new SqlCheck(Map.of("spark.invaract.contract", job.fill("$D/contract.yaml")), Map.of())
        .run(
            List.of(job.file("job.sql", sql)),
            TestSpark.session().sparkContext(),
            install -> {
              SparkSessionExtensions extensions = new SparkSessionExtensions();
              install.accept(extensions);
              return Sessions.beside(TestSpark.session(), extensions);
            });
  }

  private String check(String sql) {
    List<SqlFinding> findings = findingsOf(sql);
    return findings.isEmpty()
        ? "fine"
        : findings.stream()
            .map(finding -> finding.position().line() + " " + finding.type())
            .collect(joining(", "));
  }
}
