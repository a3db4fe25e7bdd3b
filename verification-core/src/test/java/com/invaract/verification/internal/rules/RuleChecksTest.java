package com.invaract.verification.internal.rules;

import static com.invaract.verification.testing.PlanBuilder.existing;
import static com.invaract.verification.testing.PlanBuilder.read;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.verification.CustomRuleVerifier;
import com.invaract.verification.WriteView;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.plan.Step.JoinKind;
import com.invaract.verification.testing.PlanBuilder;
import com.invaract.verification.testing.WriteBuilder;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleChecksTest {
  private static final PlanBuilder ORDERS = read("/orders", "id long, day long, amount long");
  private static final PlanBuilder VISITS = read("/visits", "id long, day long");
  private static final PlanBuilder TARGET = existing("id long, day long, amount long");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
  true  | (and (equal id r.id) (null_safe_equal r.day day))
  true  | (not (not (and (equal id r.id) (equal day r.day))))
  false | (equal id r.id)
  false | (or (equal id r.id) (equal day r.day))
  false | (and (equal id r.id) (equal day 1))
  false | (and (equal id r.id) (equal day amount))
  false | (and (equal id r.id) (less day r.day))
  """)
  void joinsAndMergesMustForceEquality(boolean holds, String condition) {
    expect(
        holds,
        "RULE_REQUIRED_JOIN_COLUMNS_VIOLATION",
        "required_join_columns, columns: [ID, day]",
        ORDERS.join(JoinKind.INNER, VISITS, condition).select("amount").writeTo("/out"));
    expect(
        holds,
        "RULE_MERGE_CONDITION_VIOLATION",
        "merge_condition, columns: [ID, day]",
        TARGET.join(JoinKind.INNER, VISITS, condition).update("/out", Map.of("amount", "0")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
  true  | INNER | (less id r.id)  |
  true  | INNER | true            | (equal id r.id)
  false | INNER | true            |
  false | INNER | (equal id day)  |
  false | CROSS | true            |
  """)
  void crossJoins(boolean holds, JoinKind kind, String on, String where) {
    expect(
        holds,
        "RULE_CROSS_JOIN_VIOLATION",
        "forbid_cross_join",
        ORDERS.join(kind, VISITS, on).filter(where).select("amount").writeTo("/out"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
  true  | key day
  true  | amount day key
  false | key
  """)
  void groupingIsTracedThroughRenames(boolean holds, String keys) {
    expect(
        holds,
        "RULE_REQUIRED_GROUP_BY_VIOLATION",
        "required_group_by, columns: [id, day]",
        ORDERS
            .select("id AS key", "day", "amount")
            .groupBy(List.of(keys.split(" ")), "key")
            .writeTo("/out"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
  true  | (and (less 0 id) (equal day 1)) |
  true  | (less 0 id)                     | (equal day 1)
  false | (less 0 id)                     | (equal amount 1)
  """)
  void eachColumnIsUsedBySomeFilter(boolean holds, String first, String second) {
    expect(
        holds,
        "RULE_REQUIRED_FILTER_COLUMNS_VIOLATION",
        "required_filter_columns, columns: [id, day]",
        ORDERS.filter(first).filter(second).writeTo("/out"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
  true  | (equal id 5)
  true  | (and (equal 1 1) (equal id 5))
  false | true
  false | (equal 1 1)
  false | (equal id id)
  false | (or (equal 1 1) (equal id 5))
  """)
  void aDeleteNeedsAConditionOnAColumn(boolean holds, String condition) {
    expect(
        holds,
        "RULE_UNCONDITIONAL_DELETE",
        "forbid_unconditional_delete",
        TARGET.filter(condition).deleteFrom("/out"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
  true  | amount
  false | day
  """)
  void updatesAssignOnlyAllowedColumns(boolean holds, String column) {
    String type = "RULE_DISALLOWED_UPDATE_COLUMN";
    String rule = "allowed_update_columns, columns: [amount]";
    WriteBuilder merge =
        TARGET.join(JoinKind.INNER, VISITS, "(equal id r.id)").update("/out", Map.of(column, "0"));
    expect(holds, type, rule, TARGET.filter("true").update("/out", Map.of(column, "0")));
    expect(holds, type, rule + ", includeMerge: true", merge);
    expect(true, type, rule, merge);
  }

  @Test
  void clausesThatCannotBeSeenAreNoPass() {
    expect(
        false,
        "RULE_UNVERIFIABLE_DML",
        "forbid_unconditional_delete",
        TARGET.writeTo("/out").as(Operation.DELETE));
  }

  @Test
  void aRuleMayBeForSomeOutputsAlone() {
    String rule = "required_filter_columns, columns: [id], outputs: [other]";
    expect(true, "", rule, ORDERS.writeTo("/out"));
    expect(false, "RULE_REQUIRED_FILTER_COLUMNS_VIOLATION", rule, ORDERS.writeTo("/other"));
  }

  @Test
  void aCustomRuleSeesTheWrite() {
    expect(true, "", "no_amounts", ORDERS.select("id AS n").writeTo("/out"));
    expect(
        false,
        "RULE_CUSTOM_VIOLATION",
        "no_amounts",
        ORDERS.select("(add amount 1) AS n").writeTo("/out"));
  }

  /** Rejects a column {@code n} that is made from an amount. */
  public static final class NoAmounts implements CustomRuleVerifier {
    @Override
    public List<Finding> verify(com.invaract.contract.Rule rule, WriteView write) {
      return write.sourcesOf("n").stream()
          .filter(source -> source.column().equals("amount"))
          .map(source -> new Finding("n is an amount", "Leave it out."))
          .toList();
    }
  }

  private static void expect(boolean holds, String violation, String rule, WriteBuilder write) {
    String contract =
        """
        outputs: [{name: result, location: /out}, {name: other, location: /other}]
        customRuleTypes: {no_amounts: %s}
        rules: [{type: %s}]
        """
            .formatted(NoAmounts.class.getName(), rule);
    assertThat(write.outcome(contract)).isEqualTo(holds ? "passes" : violation);
  }
}
