package com.invaract.sparkadapter.internal.table;

import static com.invaract.sparkadapter.testing.Contracts.input;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT_FIELD;
import static com.invaract.verification.ViolationType.OUTPUT_COLUMN_ORDER_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_FIELD_NULLABILITY_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_FIELD_TYPE_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_LOCATION_MISMATCH;
import static com.invaract.verification.ViolationType.RULE_SENSITIVE_FLOW_VIOLATION;
import static com.invaract.verification.ViolationType.RUNTIME_DATA_QUALITY_VIOLATION;
import static com.invaract.verification.ViolationType.UNDECLARED_OUTPUT_COLUMN;
import static com.invaract.verification.ViolationType.UNVERIFIABLE_WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.Technology;
import com.invaract.verification.DataQuality;
import com.invaract.verification.DataQuality.Verdict;
import com.invaract.verification.Violation;
import com.invaract.verification.notification.WriteEvent;
import io.delta.tables.DeltaTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.streaming.Trigger;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A write into a table that is there is judged by the table's columns, types and defaults. */
class ExistingTableTest {
  private static final String NOT_NEGATIVE = " {constraints: [{type: range, gte: 0}]}";

  @RegisterExtension final Job job = new Job().interpreted();

  @Test
  void deltaFillsGeneratedDefaultAndIdentityColumns() {
    Technology.assumeInstalled("delta");
    job.given(
            spark ->
                DeltaTable.create(spark)
                    .tableName(job.fill("$DB.delta_t"))
                    .property("delta.feature.allowColumnDefaults", "supported")
                    .addColumn("n", "int")
                    .addColumn(
                        DeltaTable.columnBuilder(spark, "net")
                            .dataType("int")
                            .generatedAlwaysAs("n - 3")
                            .build())
                    .addColumn(
                        DeltaTable.columnBuilder(spark, "seq")
                            .dataType("long")
                            .generatedAlwaysAsIdentity()
                            .build())
                    .addColumn(
                        DeltaTable.columnBuilder(spark, "tier")
                            .dataType("string")
                            .build()
                            .withCurrentDefaultValue("'basic'")
                            .withExistenceDefaultValue("'basic'"))
                    .execute())
        .with("runtimeDataQuality", "computeFingerprint")
        .under(
            declared(
                Technology.DELTA,
                "n int, net int"
                    + NOT_NEGATIVE
                    + ", seq long!"
                    + NOT_NEGATIVE
                    + ", tier string! {constraints: [{type: equals, value: basic}]}"));

    assertThat(
            Job.rejection(
                    catchThrowable(
                        () ->
                            job.passes(
                                append(
                                    Technology.DELTA, "SELECT CAST(id AS int) n FROM src.orders"))))
                .result()
                .violations())
        .extracting(Violation::column)
        .containsExactly("net");
    job.passes(append(Technology.DELTA, "SELECT CAST(id AS int) n FROM src.orders WHERE id = 3"));

    assertThat(job.lastResult().dataQuality())
        .filteredOn(entry -> !entry.field().equals("net"))
        .extracting(DataQuality::verdict)
        .hasSize(4)
        .containsOnly(Verdict.GUARANTEED);
    assertThat(job.lastResult().fingerprints().outputs()).containsOnlyKeys("n");
    assertThat(job.events(WriteEvent.class).get(0).schema())
        .extracting(column -> column.name() + " " + column.type())
        .containsExactly("n integer", "net integer", "seq long", "tier string");
    assertThat(job.rows("SELECT n, net, tier FROM delta_t"))
        .singleElement()
        .hasToString("[3,0,basic]");

    job.passes(
        "MERGE INTO delta_t t USING (SELECT 9 n) u ON t.n = u.n WHEN NOT MATCHED THEN INSERT (n) VALUES (u.n)");
    assertThat(job.rows("SELECT net FROM delta_t WHERE n = 9")).singleElement().hasToString("[6]");
  }

  @Test
  void deltaTablesWithDefaultsCanBeAltered() {
    job.given(
            "CREATE TABLE delta_t (id long, tier string DEFAULT 'basic') USING delta TBLPROPERTIES ('delta.feature.allowColumnDefaults' = 'supported')")
        .under(declared(Technology.DELTA, "id long, tier string!, n int?"));

    job.rejects("ALTER TABLE delta_t ADD COLUMN n string", OUTPUT_FIELD_TYPE_MISMATCH);
    job.passes(
        "ALTER TABLE delta_t ADD COLUMN n int; ALTER TABLE delta_t ALTER COLUMN tier SET DEFAULT 'gold'");
    job.passes("INSERT INTO delta_t (id) SELECT 1L");
    assertThat(job.rows("SELECT * FROM delta_t")).singleElement().hasToString("[1,gold,null]");
  }

  @Test
  void aGeneratedColumnCarriesTheTagsOfItsSources() {
    Technology.assumeInstalled("delta");
    job.given(
            spark ->
                DeltaTable.create(spark)
                    .tableName(job.fill("$DB.delta_t"))
                    .addColumn("email", "string")
                    .addColumn(
                        DeltaTable.columnBuilder(spark, "shout")
                            .dataType("string")
                            .generatedAlwaysAs("upper(email)")
                            .build())
                    .execute())
        .under(
            input("customers", "src.customers", "email string {sensitivityTags: [pii]}"),
            declared(Technology.DELTA, "email string {sensitivityTags: [pii]}"),
            "rules: [{type: forbid_sensitive_flow, tags: [pii]}]")
        .rejects(
            append(Technology.DELTA, "SELECT email FROM src.customers"),
            RULE_SENSITIVE_FLOW_VIOLATION);
  }

  @ParameterizedTest
  @EnumSource(names = {"DELTA", "ICEBERG", "JDBC"})
  void aColumnThatIsLeftOutIsNull(Technology technology) {
    create(technology);
    Job.Code write = append(technology, "SELECT 1 id");

    job.under(declared(technology, "id long, tier string")).rejects(write, MISSING_OUTPUT_FIELD);
    job.under(declared(technology, "id long, tier string? {nullable: false}"))
        .rejects(write, OUTPUT_FIELD_NULLABILITY_MISMATCH);
    job.under(declared(technology, "id int"))
        .with("rejectUndeclaredFields")
        .rejects(write, OUTPUT_FIELD_TYPE_MISMATCH, UNDECLARED_OUTPUT_COLUMN);
    job.under(declared(technology, "id long!, tier string?"));
    if (technology == Technology.DELTA) {
      // Delta widens no integer to a long.
      write = append(technology, "SELECT 1L id");
    }
    job.passes(write);
    assertThat(job.rows("SELECT * FROM " + technology.table("t")))
        .singleElement()
        .hasToString("[1,null]");
  }

  @ParameterizedTest
  @EnumSource(names = {"FILES", "HIVE", "DELTA", "ICEBERG"})
  void onlyAColumnListMayLeaveOutARequiredField(Technology technology) {
    create(technology);
    String insert = "INSERT INTO " + technology.table("t");

    job.under(declared(technology, "id long, tier string!"))
        .rejects(insert + " (id) SELECT 1L", OUTPUT_FIELD_NULLABILITY_MISMATCH);
    job.under(declared(technology, "id long, tier string"))
        .rejects(insert + " BY NAME SELECT 1L id", MISSING_OUTPUT_FIELD);
    job.passes("/* \uD83D\uDE00 */ " + insert + " (id) SELECT 1L");
    assertThat(job.rows("SELECT * FROM " + technology.table("t")))
        .singleElement()
        .hasToString("[1,null]");
  }

  @ParameterizedTest
  @EnumSource(names = {"FILES", "HIVE"})
  void aColumnThatIsGivenAsDefaultIsNotLeftOut(Technology technology) {
    create(technology);
    String insert = "INSERT INTO " + technology.table("t");

    job.under(declared(technology, "id long, tier string!"))
        .rejects(insert + " SELECT 1L, DEFAULT", OUTPUT_FIELD_NULLABILITY_MISMATCH);
    job.under(declared(technology, "id long, tier string"))
        .passes(insert + " SELECT 1L, default")
        .passes(insert + " VALUES (1, DEFAULT)");
    assertThat(job.rows("SELECT * FROM " + technology.table("t")))
        .hasToString("[[1,null], [1,null]]");
  }

  @Test
  void aDatabaseFillsItsDefaults() {
    job.plain();
    job.jdbc(
        "CREATE TABLE JDBC_T (n INT, seq BIGINT AUTO_INCREMENT, tier VARCHAR DEFAULT 'basic', made TIMESTAMP DEFAULT CURRENT_TIMESTAMP, twice INT AS (n * 2))");
    Job.Code write = append(Technology.JDBC, "SELECT -0.4D n");
    job.with("runtimeDataQuality");

    job.under(declared(Technology.JDBC, "twice int" + NOT_NEGATIVE))
        .rejects(write, UNVERIFIABLE_WRITE);
    job.under(
        declared(
            Technology.JDBC,
            "n int"
                + NOT_NEGATIVE
                + ", seq long!, made timestamp!, tier string! {constraints: [{type: equals, value: basic}]}"));
    job.rejects(append(Technology.JDBC, "SELECT -0.6D n"), RUNTIME_DATA_QUALITY_VIOLATION);
    job.passes(write);
    assertThat(job.jdbc("SELECT n || tier FROM JDBC_T")).containsExactly("0basic");
  }

  @Test
  void aJobThatCreatedItsDatabaseTableMayAppendToIt() {
    Job.Code write = append(Technology.JDBC, "SELECT 1S a, 1.5F b");
    job.under(declared(Technology.JDBC, "a short, b float")).passes(write).passes(write);
    job.rejects(append(Technology.JDBC, "SELECT 1S a, 1.5D b"), OUTPUT_FIELD_TYPE_MISMATCH);
    assertThat(job.jdbc("SELECT count(*) || ' rows' FROM JDBC_T")).containsExactly("2 rows");
  }

  @Test
  void aDatabaseThatRefusesTheLookupLeavesTheWriteUnverifiable() {
    Job.Code write =
        spark ->
            spark
                .sql("SELECT 1 n")
                .write()
                .format("jdbc")
                .options(Technology.JDBC.options(job, "t"))
                .option("user", "nobody")
                .option("password", "hunter2")
                .mode("append")
                .save();

    job.under(out("n int")).rejects(write, OUTPUT_LOCATION_MISMATCH);
    assertThat(job.under(declared(Technology.JDBC, "n int")).rejects(write, UNVERIFIABLE_WRITE))
        .satisfies(
            rejection -> assertThat(Throwables.getStackTrace(rejection)).doesNotContain("hunter2"));
  }

  @Test
  void aNewDatabaseTableHasTheTypesThatTheJobAsksFor() {
    Job.Code create =
        spark ->
            spark
                .sql("SELECT 1.5D n")
                .write()
                .format("jdbc")
                .options(Technology.JDBC.options(job, "t"))
                .option("createTableColumnTypes", "n DECIMAL(5,1)")
                .save();

    job.under(declared(Technology.JDBC, "n double")).rejects(create, OUTPUT_FIELD_TYPE_MISMATCH);
    job.under(declared(Technology.JDBC, "n decimal(5,1)")).passes(create);
  }

  @Test
  void aStreamIsJudgedByItsTablesColumns() {
    create(Technology.FILES);
    job.under(declared(Technology.FILES, "id long, tier string? {nullable: false}"))
        .rejects(
            spark ->
                spark
                    .readStream()
                    .schema("id long")
                    .parquet(job.fill("$IN/orders"))
                    .writeStream()
                    .option("checkpointLocation", job.fill("$D/checkpoint"))
                    .trigger(Trigger.AvailableNow())
                    .toTable("files_t")
                    .awaitTermination(),
            OUTPUT_FIELD_NULLABILITY_MISMATCH);
  }

  @Test
  void aDraftLetsItsJobLeaveTheSameColumnOut() throws IOException {
    create(Technology.DELTA);
    Job.Code write = append(Technology.DELTA, "SELECT id FROM src.orders");
    job.with("dryRun").set("draftPath", "$D/draft.yaml").passes(write).end();

    assertThat(Files.readString(Path.of(job.fill("$D/draft.yaml")))).contains("tier");
    job.set("dryRun", "false").set("contract", "$D/draft.yaml").strict().passes(write);
  }

  @ParameterizedTest
  @EnumSource(names = {"FILES", "HIVE", "DELTA", "ICEBERG"})
  void membersGoByPosition(Technology technology) {
    String table = technology.table("t");
    job.given(
            "CREATE TABLE "
                + table
                + " (id long, s array<struct<a:string,b:string>>) USING "
                + technology.provider())
        .under(declared(technology, "id long"));
    String insert = "INSERT INTO " + table + " SELECT 1, array(named_struct('%s', 'x', '%s', 'y'))";

    assertThat(
            job.rejects(insert.formatted("b", "a"), OUTPUT_COLUMN_ORDER_MISMATCH)
                .result()
                .violations())
        .extracting(Violation::column)
        .containsExactly("s.a", "s.b");
    job.passes(insert.formatted("a", "other"));
    assertThat(job.rows("SELECT s[0].b FROM " + table)).singleElement().hasToString("[y]");
  }

  private void create(Technology technology) {
    job.given(
        "CREATE TABLE "
            + technology.table("t")
            + " (id long, tier string)"
            + (technology == Technology.JDBC ? "" : " USING " + technology.provider())
            + (technology == Technology.ICEBERG
                ? " TBLPROPERTIES ('write.spark.accept-any-schema' = 'true')"
                : ""));
  }

  private static String declared(Technology technology, String columns) {
    return output("t", technology.address("t"), columns);
  }

  private Job.Code append(Technology technology, String query) {
    return spark ->
        spark
            .sql(query)
            .write()
            .format(technology.provider())
            .options(technology.options(job, "t"))
            .mode("append")
            .save();
  }
}
