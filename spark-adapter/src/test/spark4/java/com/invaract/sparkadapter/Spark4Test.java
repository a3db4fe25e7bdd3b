package com.invaract.sparkadapter;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.in;
import static com.invaract.sparkadapter.testing.Contracts.input;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.OUTPUT_FIELD_TYPE_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_SAVE_MODE_MISMATCH;
import static com.invaract.verification.ViolationType.RULE_MERGE_CONDITION_VIOLATION;
import static com.invaract.verification.ViolationType.RULE_SENSITIVE_FLOW_VIOLATION;
import static com.invaract.verification.ViolationType.UNDECLARED_INPUT;
import static com.invaract.verification.ViolationType.UNVERIFIABLE_WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.invaract.sparkadapter.testing.Cases;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.SinceSpark;
import com.invaract.sparkadapter.testing.Technology;
import com.invaract.verification.DataQuality;
import com.invaract.verification.notification.ContractValidationEvent;
import com.invaract.verification.notification.WriteEvent;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.classic.DataFrameWriter;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The ways to write that only Spark 4 has. */
@SinceSpark("4.0")
class Spark4Test {
  @RegisterExtension
  final Job job = new Job().interpreted().set("spark.sql.scripting.enabled", "true");

  @TestFactory
  Stream<DynamicTest> statements() {
    job.given("CREATE TABLE t (id long) USING parquet; CREATE TABLE u (id long) USING parquet");
    job.with("rejectUndeclaredInputs").under(in("orders"), output("t", "$DB.t", "id long!"));
    return Cases.of(
        """
   passes | EXECUTE IMMEDIATE 'INSERT INTO t SELECT id FROM src.orders WHERE id > 1'
   OUTPUT_LOCATION_MISMATCH | EXECUTE IMMEDIATE 'INSERT INTO u SELECT id FROM src.orders'
   UNVERIFIABLE_WRITE | EXECUTE IMMEDIATE 'DROP TABLE u'
   passes | BEGIN DECLARE n = 1;IF n = 1 THEN INSERT INTO t SELECT id FROM src.orders WHERE id = n;END IF;END
   OUTPUT_FIELD_NULLABILITY_MISMATCH | BEGIN INSERT INTO t SELECT id FROM src.orders;END
   passes | DECLARE VARIABLE v = 1; SET VAR v = (SELECT 2); DROP TEMPORARY VARIABLE v
   passes | INSERT INTO IDENTIFIER('t') FROM src.orders SELECT nvl(id, 0)
   """,
        row -> Cases.expect(job, row.get(0), row.get(1)));
  }

  @Test
  @Tag("core")
  void executeImmediateIsCheckedAndReportedOnce() {
    job.given("CREATE TABLE t (id long) USING parquet")
        .under(output("t", "$DB.t", "id long"))
        .passes("EXECUTE IMMEDIATE 'INSERT INTO t SELECT 1'");

    assertThat(job.events(ContractValidationEvent.class)).hasSize(1);
    assertThat(job.events(WriteEvent.class)).hasSize(1);
  }

  @ParameterizedTest
  @EnumSource(names = {"DELTA", "ICEBERG"})
  void mergeInto(Technology technology) {
    String table = job.fill(technology.table("t"));
    String name = table.substring(table.lastIndexOf('.') + 1);
    job.given(technology.create("t"))
        .under(output("t", table, ORDERS), "rules: [{type: merge_condition, columns: [id]}]");
    Function<String, Job.Code> merge =
        key ->
            spark ->
                job.read("orders")
                    .as("s")
                    .mergeInto(
                        table,
                        org.apache.spark.sql.functions.expr("s." + key + " = " + name + "." + key))
                    .whenMatched()
                    .updateAll()
                    .merge();

    job.rejects(merge.apply("amount"), RULE_MERGE_CONDITION_VIOLATION);
    job.passes(merge.apply("id"));
  }

  @Test
  @Tag("core")
  @SinceSpark("4.2")
  void noInsertOfSeveralAddsAColumnAheadOfTheCheck() {
    String both =
        "FROM s INSERT INTO mem.$DB.t SELECT id INSERT WITH SCHEMA EVOLUTION INTO mem.$DB.t BY NAME SELECT ";
    job.given("CREATE TABLE mem.$DB.t (id long); CREATE VIEW s AS SELECT 1L id, 2 more")
        .under(output("t", "mem.$DB.t", "id long"));
    job.rejects(both + "id, more", UNVERIFIABLE_WRITE);
    job.rejects("WITH s AS (SELECT 1L id) " + both + "id, 2 more", UNVERIFIABLE_WRITE);
    String directory = "INSERT OVERWRITE DIRECTORY '$OUT' USING parquet";
    job.rejects(both.replace("INSERT INTO mem.$DB.t", directory) + "id, more", UNVERIFIABLE_WRITE);
    assertThat(job.passes(both + "id").rows("TABLE mem.$DB.t")).hasToString("[[1], [1]]");
  }

  @Test
  @Tag("core")
  @SinceSpark("4.2")
  void aMetricViewIsRefusedOnlyAsADeclaredOutput() {
    String create =
        """
        CREATE VIEW v WITH METRICS LANGUAGE YAML AS $$ {version: 0.1, source: src.orders,
          dimensions: [{name: id, expr: id}], measures: [{name: total, expr: sum(amount)}]} $$""";
    job.under(output("v", "$DB.v", "tier string")).rejects(create, UNVERIFIABLE_WRITE);
    job.under(out(ORDERS)).passes(create);
    job.under(input("v", "$DB.v", "id long"), out(ORDERS))
        .passes(create.replace("CREATE VIEW", "CREATE VIEW IF NOT EXISTS"))
        .rejects(create.replace("CREATE VIEW", "CREATE OR REPLACE VIEW"), UNVERIFIABLE_WRITE);
  }

  /** The server takes these steps for a client's saveAsTable. */
  @Test
  @SinceSpark("4.1")
  void aConnectClientsAppendMayCreateItsTable() {
    String table = job.fill(Technology.OTHER.table("t"));
    job.under(output("t", table, "id long", "saveMode: append"));
    Job.Code append =
        spark -> {
          var writer = (DataFrameWriter<?>) spark.range(1).write().mode("append");
          spark
              .sessionState()
              .executePlan(writer.saveAsTableCommand(table), CommandExecutionMode.ALL())
              .assertCommandExecuted();
        };
    job.rejects(append, OUTPUT_SAVE_MODE_MISMATCH);
    job.spark().sparkContext().addJobTag("SparkConnect_OperationTag_User_u");
    try {
      job.rejects("CREATE TABLE " + table + " AS SELECT 1L id", OUTPUT_SAVE_MODE_MISMATCH);
      job.passes(append);
    } finally {
      job.spark().sparkContext().clearJobTags();
    }
    assertThat(job.rows("TABLE " + table)).hasSize(1);
  }

  @Test
  void aRecursiveCteIsFollowedToItsInputs() {
    job.given("CREATE TABLE t (id long) USING parquet")
        .with("rejectUndeclaredInputs", "staticDataQuality");
    // Spark 4.0 analyzes a recursion, and can't run it.
    Job.Code analyze =
        spark ->
            spark
                .sessionState()
                .executePlan(
                    spark
                        .sessionState()
                        .sqlParser()
                        .parsePlan(
                            "INSERT INTO t WITH RECURSIVE r(id) AS (SELECT count(*) FROM src.orders UNION ALL SELECT id - 1 FROM r WHERE id > -5) SELECT id FROM r"),
                    CommandExecutionMode.SKIP())
                .analyzed();
    String declared = output("t", "$DB.t", "id long {constraints: [{type: range, gte: 0}]}");

    job.under(declared).rejects(analyze, UNDECLARED_INPUT);
    assertThat(job.under(in("orders"), declared).passes(analyze).lastResult().dataQuality())
        .singleElement()
        .matches(entry -> entry.verdict() != DataQuality.Verdict.GUARANTEED);
  }

  @Test
  void variantIsATypeOfItsOwnThatValuesFlowThrough() {
    Job.Code write =
        spark ->
            job.read("customers")
                .selectExpr("parse_json(to_json(struct(email))) v")
                .write()
                .parquet(job.out());

    job.under(out("v string")).rejects(write, OUTPUT_FIELD_TYPE_MISMATCH);
    job.under(
            input("c", "$IN/customers", "email string {sensitivityTags: [pii]}"),
            out("v variant"),
            "rules: [{type: forbid_sensitive_flow, tags: [pii]}]")
        .rejects(write, RULE_SENSITIVE_FLOW_VIOLATION);
    job.under(out("v variant")).passes(write);
  }

  @Test
  @Tag("core")
  void aCollationProvesNoValueAndHidesNoBadOne() {
    job.with("runtimeDataQuality")
        .under(out("v string {constraints: [{type: oneOf, values: [de]}]}"));

    assertThat(
            Job.rejection(
                catchThrowable(
                    () ->
                        job.read("orders")
                            .selectExpr("country COLLATE UTF8_LCASE v")
                            .where("v = 'de'")
                            .write()
                            .parquet(job.out()))))
        .hasMessageContaining("has the value 'DE'");
  }

  @TestFactory
  Stream<DynamicTest> textThatACollationOrATypeChangesIsGuarded() {
    job.set("spark.sql.preserveCharVarcharTypeInfo", "true")
        .with("runtimeDataQuality")
        .under(out("v string {constraints: [{type: oneOf, values: [de, I]}]}"));
    return Cases.of(
        """
        DE | SELECT country COLLATE UTF8_LCASE v FROM src.orders INTERSECT SELECT CAST('de' AS STRING COLLATE UTF8_LCASE)
        de_ | SELECT CAST(CAST(if(id > 0, 'de', 'I') AS CHAR(3)) AS STRING) v FROM range(1, 2)
        """,
        row ->
            assertThat(
                    Job.rejection(
                        catchThrowable(
                            () -> job.spark().sql(row.get(1)).write().parquet(job.out()))))
                .hasMessageContaining("has the value '" + row.get(0).replace('_', ' ') + "'"));
  }

  @Test
  void aCallIsCheckedWhateverRulesAreExcludedAndSkippedUnderCheckOnly() {
    job.given(Technology.ICEBERG.create("t")).given("DELETE FROM ice.$DB.iceberg_t");
    Object first = job.rows("SELECT * FROM ice.$DB.iceberg_t.history").get(0).getAs("snapshot_id");
    String call = "CALL ice.system.rollback_to_snapshot('$DB.iceberg_t', " + first + ")";
    job.set(
        "spark.sql.optimizer.excludedRules",
        "com.invaract.sparkadapter.internal.shim.CallCheckRule");
    job.under(out(ORDERS)).rejects(call, UNVERIFIABLE_WRITE);

    job.under(output("t", "ice.$DB.iceberg_t", ORDERS)).with("checkOnly").passes(call);
    assertThat(job.given("REFRESH TABLE ice.$DB.iceberg_t").rows("TABLE ice.$DB.iceberg_t"))
        .isEmpty();
    job.end().set("checkOnly", "false").passes(call);
    assertThat(job.given("REFRESH TABLE ice.$DB.iceberg_t").rows("TABLE ice.$DB.iceberg_t"))
        .hasSize(3);
  }

  @Test
  void letterCasesUnderACollationAreNotTakenAsKnown() {
    job.with("runtimeDataQuality")
        .under(out("v string {constraints: [{type: equals, value: DE}]}"))
        .passes(
            spark ->
                spark
                    .sql("SELECT upper(CAST('de' AS STRING COLLATE tr)) v")
                    .write()
                    .parquet(job.out()));

    assertThat(job.lastResult().dataQuality())
        .extracting(DataQuality::guarded)
        .containsExactly(true);
  }

  @Test
  @Tag("core")
  void aCallIsHeldAlsoAsASessionsFirstStatementAndInsideOthers() {
    job.given(Technology.ICEBERG.create("t"));
    String call =
        "CALL ice.system.rollback_to_timestamp('$DB.iceberg_t', TIMESTAMP '2999-01-01 00:00:00')";
    for (String statement :
        List.of(call, "EXECUTE IMMEDIATE \"" + call + "\"", "BEGIN " + call + ";END")) {
      job.under(out(ORDERS)).rejects(statement, UNVERIFIABLE_WRITE);
    }
  }
}
