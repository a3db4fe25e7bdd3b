package com.invaract.sparkadapter;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.in;
import static com.invaract.sparkadapter.testing.Contracts.input;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.MISSING_INPUT;
import static com.invaract.verification.ViolationType.MISSING_INPUT_FIELD;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT_FIELD;
import static com.invaract.verification.ViolationType.OUTPUT_FORMAT_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_LOCATION_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_SAVE_MODE_MISMATCH;
import static com.invaract.verification.ViolationType.UNDECLARED_INPUT;
import static com.invaract.verification.ViolationType.UNDECLARED_INPUT_COLUMN;
import static com.invaract.verification.ViolationType.UNDECLARED_OUTPUT_COLUMN;
import static com.invaract.verification.ViolationType.UNVERIFIABLE_WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.testing.Cases;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.verification.UnverifiableInput;
import com.invaract.verification.notification.ContractValidationEvent;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The structural checks on file writes. A case is: outcome, the contract's parts, the query. */
class StructureTest {
  @RegisterExtension final Job job = new Job().interpreted();

  @TestFactory
  Stream<DynamicTest> outputs() {
    return Cases.of(
        """
   passes | ID BIGINT, note string? | SELECT id, country FROM src.orders
   MISSING_OUTPUT_FIELD | id long, tier string | SELECT id FROM src.orders
   OUTPUT_FIELD_TYPE_MISMATCH | id integer | SELECT id FROM src.orders
   passes | v varchar(3), d decimal | SELECT country v, 1.5 d FROM src.orders
   OUTPUT_FIELD_TYPE_MISMATCH | d decimal(9,2) | SELECT CAST(amount AS decimal(9,1)) d FROM src.orders
   OUTPUT_FIELD_TYPE_MISMATCH | t timestamp_ntz | SELECT current_timestamp() t
   passes | m map<string,array<long>> | SELECT map('k', array(id)) m FROM src.orders
   OUTPUT_FIELD_TYPE_MISMATCH | m map<string,array<long>> | SELECT map('k', array(amount)) m FROM src.orders
   passes | s struct {properties: [{name: id, type: long}]} | SELECT struct(id) s FROM src.orders
   MISSING_OUTPUT_FIELD | s struct {properties: [{name: tier, type: long, required: true}]} | SELECT struct(id) s FROM src.orders
   OUTPUT_FIELD_NULLABILITY_MISMATCH | country string! | SELECT country FROM src.orders
   passes | country string! | SELECT country FROM src.orders WHERE country <> ''
   MISSING_OUTPUT_FIELD OUTPUT_FIELD_TYPE_MISMATCH | id string, tier string | SELECT id FROM src.orders
   """,
        row -> Cases.expect(job.under(out(row.get(1))), row.get(0), write(row.get(2))));
  }

  @TestFactory
  Stream<DynamicTest> inputs() {
    return Cases.of(
        """
   passes | id long | SELECT 1 n WHERE EXISTS (SELECT * FROM src.orders)
   passes | id long | SELECT 1 n FROM parquet.`$IN/orders/*.parquet`
   MISSING_INPUT | id long | WITH unused AS (SELECT * FROM src.orders) SELECT 1 n
   UNDECLARED_INPUT | id long | SELECT (SELECT count(*) FROM src.customers) n FROM src.orders
   MISSING_INPUT_FIELD | tier string | SELECT 1 n FROM src.orders
   INPUT_FIELD_TYPE_MISMATCH | id string | SELECT 1 n FROM src.orders
   INPUT_FIELD_NULLABILITY_MISMATCH | id long! | SELECT 1 n FROM src.orders
   """,
        row ->
            Cases.expect(
                job.with("rejectUndeclaredInputs")
                    .under(input("orders", "$IN/orders", row.get(1)), out("other string?")),
                row.get(0),
                write(row.get(2))));
  }

  @TestFactory
  Stream<DynamicTest> locations() {
    return Cases.of(
        """
   passes | file://$D/data//x/../out/
   passes | data/out
   passes | ${lake}/out
   passes | ref://out
   OUTPUT_LOCATION_MISMATCH | ata/out
   OUTPUT_LOCATION_MISMATCH | /data/out
   OUTPUT_LOCATION_MISMATCH | $D/data
   OUTPUT_LOCATION_MISMATCH | s3://bucket$OUT
   """,
        row ->
            Cases.expect(
                job.set("var.lake", "$D/data")
                    .set("locationMap", job.file("map.properties", "out = \"$OUT\""))
                    .under(output("o", row.get(1), "id long")),
                row.get(0),
                write("SELECT 1L id")));
  }

  @Test
  void anInputThatPassedIsComparedAgainOnceItOrTheCaseSettingChanges() {
    job.strict()
        .given("CREATE TABLE t (ID long) USING parquet")
        .under(input("t", "$DB.t", "id long"), out("n integer"));
    Job.Code copy = write("SELECT 1 n FROM t");
    job.passes(copy)
        .passes("SET spark.sql.caseSensitive=true")
        .rejects(copy, MISSING_INPUT_FIELD, UNDECLARED_INPUT_COLUMN);
    job.passes("SET spark.sql.caseSensitive=false")
        .passes(copy)
        .given("ALTER TABLE t ADD COLUMNS (note string)")
        .passes("REFRESH TABLE t");
    job.rejects(copy, UNDECLARED_INPUT_COLUMN);
    job.rejects(copy, UNDECLARED_INPUT_COLUMN);
  }

  @Test
  void formatAndSaveMode() {
    job.under(out("id long", "format: orc", "saveMode: append"))
        .rejects(write("SELECT 1L id"), OUTPUT_FORMAT_MISMATCH, OUTPUT_SAVE_MODE_MISMATCH);
    job.passes(spark -> spark.range(1).write().mode("append").orc(job.out()));
    job.under(out("id long", "format: avro"))
        .passes(spark -> spark.range(1).write().mode("overwrite").format("avro").save(job.out()));
  }

  @Test
  void undeclaredColumnsOnEitherSide() {
    job.strict().under(input("orders", "$IN/orders", "id long"), out("id long"));
    job.rejects(
        write("SELECT id, amount FROM src.orders"),
        UNDECLARED_INPUT_COLUMN,
        UNDECLARED_OUTPUT_COLUMN);
  }

  @Test
  void eachOutputOwesItsOwnInputs() {
    job.strict().under(in("orders"), in("visits"), out("id long", "derivedFrom: [visits]"));
    job.passes(write("SELECT id FROM src.visits"))
        .rejects(write("SELECT id FROM src.orders"), MISSING_INPUT, UNDECLARED_INPUT);
  }

  @Test
  void aPartitionDirectoryIsItsDatasetAndAnyOtherIsNot() {
    job.under(out("id long, dt date"))
        .passes(spark -> spark.range(1).write().parquet(job.out() + "/dt=2026-01-01"));
    job.rejects(
        spark -> spark.range(1).write().parquet(job.out() + "/old"), OUTPUT_LOCATION_MISMATCH);
  }

  @Test
  void behindAnRddAnInputIsUnverifiableOrRefused() {
    Job.Code opaque =
        spark ->
            spark
                .createDataFrame(job.read("orders").rdd(), job.read("orders").schema())
                .write()
                .mode("append")
                .parquet(job.out());

    assertThat(
            job.under(in("orders"), out(ORDERS)).passes(opaque).lastResult().unverifiableInputs())
        .extracting(UnverifiableInput::inputName)
        .containsExactly("orders");
    job.under(in("orders"), out(ORDERS))
        .with("rejectOpaqueInputs")
        .rejects(opaque, UNVERIFIABLE_WRITE);
  }

  @Test
  void underWarnTheWriteRuns() {
    job.set("onViolation", "warn").under(out("tier string")).passes(write("SELECT 1 id"));

    assertThat(job.events(ContractValidationEvent.class))
        .extracting(event -> event.status().name())
        .containsExactly("WARNED");
    assertThat(job.rows("SELECT * FROM parquet.`$OUT`")).hasSize(1);
  }

  @Test
  void anOutputThatNoStatementTriedIsMissingAtTheEnd() {
    job.under(out("tier string"), output("late", "$OUT-late", "id long"))
        .rejects(write("SELECT 1 id"), MISSING_OUTPUT_FIELD);

    assertThat(job.end().lastResult().violations())
        .singleElement()
        .satisfies(
            found -> assertThat(found.type() + found.location()).matches("MISSING_OUTPUT.*-late"));
  }

  @Test
  void theMessageHasFourPartsAndNoLiteralOfTheJob() {
    job.under(in("orders"), out("tier string"));

    assertThat(
            job.rejects(
                    write("SELECT id `a\nb` FROM src.orders WHERE country = 'hunter2'"),
                    MISSING_OUTPUT_FIELD)
                .getMessage())
        .containsSubsequence(
            "Contract test@1.0.0 is broken by a write to",
            "The contract expects:",
            "The plan does:",
            "a\\nb",
            "1. [MISSING_OUTPUT_FIELD]",
            "(contract.yaml:17)",
            "Fix: ")
        .doesNotContain("hunter2");
  }

  private Job.Code write(String query) {
    return spark -> spark.sql(job.fill(query)).write().mode("overwrite").parquet(job.out());
  }
}
