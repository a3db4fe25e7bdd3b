package com.invaract.sparkadapter.internal.plan;

import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.OUTPUT_FIELD_NULLABILITY_MISMATCH;
import static com.invaract.verification.ViolationType.RULE_CROSS_JOIN_VIOLATION;
import static com.invaract.verification.ViolationType.RULE_DISALLOWED_UPDATE_COLUMN;
import static com.invaract.verification.ViolationType.RULE_MERGE_CONDITION_VIOLATION;
import static com.invaract.verification.ViolationType.RULE_SENSITIVE_FLOW_VIOLATION;
import static com.invaract.verification.ViolationType.RULE_UNCONDITIONAL_DELETE;
import static com.invaract.verification.ViolationType.RULE_UNVERIFIABLE_DML;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.contract.Contract;
import com.invaract.contract.ContractParser;
import com.invaract.sparkadapter.ContractEnforcementRule;
import com.invaract.sparkadapter.testing.Contracts;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.verification.Fingerprints;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The checks on MERGE, UPDATE and DELETE, on each table format. */
class RowChangeRulesTest {
  private static final String COLUMNS =
      "id long!, customer_id long, amount double, country string, who struct";
  private static final String MERGE = "MERGE INTO $T t USING src.orders s ON ";
  private static final String SET = " WHEN MATCHED THEN UPDATE SET ";

  @RegisterExtension final Job job = new Job();
  private String table;

  @ParameterizedTest
  @CsvSource({
    "$DB.t, delta",
    "ice.$DB.t, iceberg",
    "ice.$DB.t, 'iceberg TBLPROPERTIES (write.merge.mode = \"merge-on-read\", write.update.mode = \"merge-on-read\", write.delete.mode = \"merge-on-read\")'"
  })
  void holdOnEachFormat(String name, String format) {
    table = name;
    job.given(
        "CREATE TABLE %s (id long, customer_id long, amount double, country varchar(5), who struct<name:string, age:int>) USING %s"
            .formatted(table, format));
    job.with("computeFingerprint");
    mergeCondition();
    unconditionalDelete();
    allowedUpdateColumns();
    valuesThatAreWritten();
  }

  /** A check rule alone sees Iceberg's statements only after Spark has rewritten them. */
  @Test
  void areNotCountedAsCheckedWhenTheClausesAreHidden() {
    job.given("CREATE TABLE ice.$DB.t USING iceberg AS SELECT id, amount FROM src.orders");
    Map<String, String> statements =
        Map.of(
            "allowed_update_columns, columns: [amount]",
            "UPDATE ice.$DB.t SET amount = 1 WHERE id = 1",
            "forbid_unconditional_delete",
            "DELETE FROM ice.$DB.t WHERE id % 2 = 1",
            "merge_condition, columns: [id]",
            MERGE.replace("$T", "ice.$DB.t") + "t.id = s.id" + SET + "amount = 1",
            "forbid_cross_join",
            MERGE.replace("$T", "ice.$DB.t") + "t.id = s.id" + SET + "amount = 1");
    job.under(output("t", "ice.$DB.t", "id long"));
    statements.forEach(
        (rule, statement) -> {
          Contract contract =
              ContractParser.parse(
                  job.fill(
                      Contracts.of(
                          output("t", "ice.$DB.t", "id long"), "rules: [{type: " + rule + "}]")),
                  "contract.yaml");
          SparkSession spark =
              job.session(
                  extensions ->
                      extensions.injectCheckRule(ContractEnforcementRule.forContract(contract)));
          job.rejects(any -> job.sql(statement).run(spark), RULE_UNVERIFIABLE_DML);
        });
  }

  private void mergeCondition() {
    under("{type: merge_condition, columns: [ID, customer_id]}");
    passes(MERGE + "t.id = s.id AND s.customer_id <=> t.customer_id" + SET + "amount = 1");
    Fingerprints first = job.lastResult().fingerprints();
    passes(MERGE + "NOT (t.id <> s.id OR t.customer_id <> s.id) WHEN MATCHED THEN DELETE");
    assertThat(job.lastResult().fingerprints().rowMutation())
        .isNotNull()
        .isNotEqualTo(first.rowMutation());
    for (String condition :
        List.of(
            "t.id = s.id AND t.customer_id >= s.customer_id",
            "t.id = s.id OR t.customer_id = s.customer_id",
            "t.id = s.id AND t.customer_id = 10",
            "t.id = s.id AND t.id = s.customer_id")) {
      rejects(MERGE + condition + SET + "amount = 1", RULE_MERGE_CONDITION_VIOLATION);
    }
    rejects(
        MERGE
            + "t.id = s.id WHEN NOT MATCHED THEN INSERT (id, customer_id, amount, country, who) VALUES (1, 1, 1, 'a', NULL)",
        RULE_MERGE_CONDITION_VIOLATION);
  }

  private void unconditionalDelete() {
    under("{type: forbid_unconditional_delete}");
    passes("DELETE FROM $T WHERE id = 1");
    passes("DELETE FROM $T WHERE 1 = 0 OR id IS NOT NULL");
    passes("UPDATE $T SET amount = 0");
    for (String where : List.of("", "WHERE 1 = 1", "WHERE id = id", "WHERE id = 1 OR 2 > 1")) {
      assertThat(rejects("DELETE FROM $T " + where, RULE_UNCONDITIONAL_DELETE).remediation())
          .contains("saveMode");
    }
  }

  private void allowedUpdateColumns() {
    String merge = MERGE + "t.id = s.id" + SET;
    under("{type: allowed_update_columns, columns: [Amount, who.age]}");
    passes("UPDATE $T SET amount = 0, who.age = 3, id = id WHERE id = 1");
    passes(merge + "country = s.country");
    passes("UPDATE $T SET id = CAST(CAST(id AS string) AS long) WHERE id = 1");
    for (String lossy :
        List.of(
            "country = string(int(country))",
            "customer_id = CAST(CAST(customer_id AS float) AS long)")) {
      rejects("UPDATE $T SET " + lossy, RULE_DISALLOWED_UPDATE_COLUMN);
    }
    assertThat(
            rejects("UPDATE $T SET amount = 0, country = 'SE'", RULE_DISALLOWED_UPDATE_COLUMN)
                .actual())
        .isEqualTo("amount, country");
    assertThat(rejects("UPDATE $T SET who.name = 'a'", RULE_DISALLOWED_UPDATE_COLUMN).actual())
        .isEqualTo("who.name");

    under("{type: allowed_update_columns, columns: [amount], includeMerge: true}");
    passes(merge + "amount = s.amount");
    rejects(merge + "country = s.country", RULE_DISALLOWED_UPDATE_COLUMN);
  }

  private void valuesThatAreWritten() {
    String insert =
        " THEN INSERT (id, customer_id, amount, country, who) VALUES (s.id, 1, 1, 'a', NULL)";
    job.under(
        Contracts.input("orders", "src.orders", "country string {sensitivityTags: [pii]}"),
        output("t", table, COLUMNS),
        "rules: [{type: forbid_sensitive_flow, tags: [pii]}, {type: forbid_cross_join}]");
    passes(MERGE + "t.id = s.customer_id" + SET + "id = s.customer_id");
    passes(MERGE + "t.id = s.id WHEN NOT MATCHED AND s.id > 0" + insert);
    rejects(MERGE + "t.id = s.id WHEN NOT MATCHED" + insert, OUTPUT_FIELD_NULLABILITY_MISMATCH);
    rejects(MERGE + "t.id = s.id" + SET + "who.name = s.country", RULE_SENSITIVE_FLOW_VIOLATION);
    rejects(MERGE + "t.id = 1" + SET + "amount = 1", RULE_CROSS_JOIN_VIOLATION);
    if (table.startsWith("ice")) {
      // Delta takes no subquery in a DELETE.
      rejects(
          "DELETE FROM $T WHERE id > (SELECT max(a.id) FROM src.orders a, src.orders b)",
          RULE_CROSS_JOIN_VIOLATION);
    }
  }

  private void under(String rule) {
    job.under(output("t", table, COLUMNS), "rules: [" + rule + "]");
  }

  /** Analysis is where a statement is judged; running it as well would take seconds. */
  private void passes(String statement) {
    String text = job.fill(statement.replace("$T", table));
    job.passes(
        spark ->
            spark
                .sessionState()
                .executePlan(
                    spark.sessionState().sqlParser().parsePlan(text), CommandExecutionMode.SKIP())
                .assertAnalyzed());
  }

  private Violation rejects(String statement, ViolationType type) {
    return job.rejects(statement.replace("$T", table), type).result().violations().get(0);
  }
}
