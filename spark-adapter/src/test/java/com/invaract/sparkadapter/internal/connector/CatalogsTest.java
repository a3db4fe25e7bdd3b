package com.invaract.sparkadapter.internal.connector;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.in;
import static com.invaract.sparkadapter.testing.Contracts.input;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.INPUT_CATALOG_MISMATCH;
import static com.invaract.verification.ViolationType.MISSING_INPUT;
import static com.invaract.verification.ViolationType.MISSING_INPUT_CATALOG_REGISTRATION;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT_CATALOG_REGISTRATION;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT_FIELD;
import static com.invaract.verification.ViolationType.OUTPUT_CATALOG_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_LOCATION_MISMATCH;
import static com.invaract.verification.ViolationType.UNDECLARED_INPUT;
import static com.invaract.verification.ViolationType.UNDECLARED_OUTPUT_COLUMN;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.internal.dataset.HadoopPaths;
import com.invaract.sparkadapter.testing.Cases;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.Technology;
import com.invaract.sparkadapter.testing.V1TableCatalog;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.notification.ContractValidationEvent;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Catalog identity, and the ways to read each kind of table. */
class CatalogsTest {
  @RegisterExtension final Job job = new Job().interpreted().strict();

  @ParameterizedTest
  @CsvSource({
    "HIVE, hive, embedded:jdbc:derby:memory:metastore;create=true",
    "DELTA, delta, embedded:jdbc:derby:memory:metastore;create=true",
    "ICEBERG, iceberg, $ICE",
    "JDBC, jdbc, $JDBC"
  })
  void technologyAndLocationOnBothSides(Technology technology, String name, String location) {
    String catalog = "catalog: {required: true, technology: %s, location: '%s'}";
    String right = catalog.formatted(name, location);
    String wrong = catalog.formatted(name, "thrift://metastore.example.com:9083");
    String create =
        "CREATE TABLE "
            + technology.table("copy")
            + " "
            + technology.clauses()
            + " AS SELECT * FROM "
            + technology.table("t");
    job.given(technology.create("t"));

    job.under(
            input("t", technology.table("t"), ORDERS, wrong),
            output("copy", technology.table("copy"), ORDERS, wrong))
        .rejects(create, INPUT_CATALOG_MISMATCH, OUTPUT_CATALOG_MISMATCH);
    job.under(
            input("t", technology.table("t"), ORDERS, right),
            output("copy", technology.table("copy"), ORDERS, right))
        .passes(create);
  }

  @Test
  void aTableWithCharColumnsIsNoView() {
    job.given("CREATE TABLE t (code char(2)) USING parquet")
        .under(
            input("t", "$DB.t", "code string", "catalog: {required: true, technology: hive}"),
            out("code string"));
    job.passes(spark -> spark.table("t").write().parquet(job.out()));
  }

  @Test
  void aPathIsInNoCatalog() {
    job.under(in("orders", "catalog: {required: true}"), out(ORDERS, "catalog: {required: true}"));
    job.rejects(
        spark -> job.read("orders").write().parquet(job.out()),
        MISSING_INPUT_CATALOG_REGISTRATION,
        MISSING_OUTPUT_CATALOG_REGISTRATION);
  }

  @TestFactory
  Stream<DynamicTest> reads() {
    Stream.of(Technology.values()).forEach(technology -> job.given(technology.create("t")));
    job.given(
        "ALTER TABLE delta_t SET TBLPROPERTIES (delta.enableChangeDataFeed = true); ALTER TABLE ice.$DB.iceberg_t CREATE TAG kept; CREATE VIEW v AS SELECT * FROM hive_t");
    return Cases.of(
        """
   $D/data/db/files_t | files_t
   $DB.hive_t | v
   $DB.v | v
   $DB.delta_t | delta_t VERSION AS OF 0
   $DB.delta_t | table_changes('delta_t', 1)
   $D/data/db/delta_t | delta.`$D/data/db/delta_t`
   ice.$DB.iceberg_t | ice.$DB.iceberg_t VERSION AS OF 'kept'
   ice.$DB.iceberg_t | ice.$DB.iceberg_t.changes
   $JDBC/PUBLIC.JDBC_T | h2.PUBLIC.JDBC_T
   mem.$DB.other_t | mem.$DB.other_t
   """,
        row -> {
          String copy = "INSERT OVERWRITE DIRECTORY '$OUT' USING json SELECT id FROM " + row.get(1);
          job.under(out("id long")).rejects(copy, UNDECLARED_INPUT);
          job.under(input("t", row.get(0), ORDERS), out("id long")).passes(copy);
        });
  }

  @Test
  void aV1TableKeepsTheNameOfItsCatalog() {
    job.given("CREATE TABLE t USING parquet AS SELECT 1L id");
    Job.Code copy =
        spark -> {
          spark.conf().set("spark.sql.catalog.lake", V1TableCatalog.class.getName());
          spark.table(job.fill("lake.$DB.t")).write().parquet(job.out());
        };

    job.under(input("t", "spark_catalog.$DB.t", "id long"), out("id long"))
        .rejects(copy, MISSING_INPUT, UNDECLARED_INPUT);
    job.under(input("t", "lake.$DB.t", "id long"), out("id long")).passes(copy);
    assertThat(job.rows("SELECT * FROM parquet.`$OUT`")).hasSize(1);
  }

  @Test
  void aDatabasesSchemaIsPartOfTheNameWhereverItStands() {
    job.plain();
    job.jdbc("CREATE SCHEMA payroll");
    job.under(output("t", "$JDBC/payroll.t", "id long"));
    Properties payroll = new Properties();
    payroll.setProperty("SCHEMA", "PAYROLL");

    job.rejects(append("$JDBC", new Properties()), OUTPUT_LOCATION_MISMATCH);
    job.passes(append("$JDBC", payroll)).passes(append("$JDBC;SCHEMA=PAYROLL", new Properties()));
    assertThat(job.jdbc("SELECT * FROM payroll.t")).hasSize(2);
  }

  private Job.Code append(String url, Properties properties) {
    return spark -> spark.range(1).write().mode("append").jdbc(job.fill(url), "t", properties);
  }

  @Test
  void aSecretKeyInAPathIsNotShown() {
    HadoopPaths storage = new HadoopPaths(job.plain().sparkContext().hadoopConfiguration());
    assertThat(storage.of("s3a://key:se/cret@bucket/a")).hasToString("s3://bucket/a");
  }

  @Test
  void noSecretOrLiteralOfADatabaseIsShown() {
    job.given(Technology.JDBC.create("t")).under(output("t", "$JDBC/JDBC_T", "tier string"));
    job.jdbc("CREATE USER etl PASSWORD 'hunter2' ADMIN");
    String url = job.fill("$JDBC;USER=etl;PASSWORD=hunter2");

    ContractViolationException rejection =
        job.rejects(
            spark ->
                spark
                    .read()
                    .jdbc(url, "(SELECT 'private' AS n) q", new Properties())
                    .write()
                    .mode("overwrite")
                    .option("token", "hunter2")
                    .jdbc(url, "JDBC_T", new Properties()),
            MISSING_OUTPUT_FIELD,
            UNDECLARED_INPUT,
            UNDECLARED_OUTPUT_COLUMN);
    assertThat(rejection.getMessage() + job.events(ContractValidationEvent.class).get(0).toJson())
        .doesNotContain("hunter2", "private", "USER=");
  }
}
