package com.invaract.verification.internal.proof;

import static com.invaract.verification.testing.PlanBuilder.read;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.verification.DataQuality;
import com.invaract.verification.VerificationOptions.Check;
import com.invaract.verification.spi.plan.Step.JoinKind;
import com.invaract.verification.testing.PlanBuilder;
import com.invaract.verification.testing.WriteBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutputProofsTest {
  private static final PlanBuilder ORDERS = read("/orders", "id long, qty long!, country string");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
  true  |                                  | qty
  false |                                  | id
  true  | (not (is_null id))               | id
  true  | (less 0 id)                      | (add id qty)
  false | (or (less 0 id) (less 0 qty))    | id
  true  |                                  | (coalesce id 0)
  false |                                  | (udf qty)
  """)
  void nullability(boolean isProved, String filter, String value) {
    expectNotNull(isProved, ORDERS.filter(filter).select(value + " AS v"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
  true  | INNER | id
  true  | INNER | key
  false | LEFT  | id
  false | LEFT  | key
  true  | LEFT  | qty
  false | FULL  | qty
  """)
  void nullabilityThroughJoins(boolean isProved, JoinKind kind, String column) {
    expectNotNull(
        isProved,
        ORDERS.join(kind, read("/keys", "key long!"), "(equal id key)").select(column + " AS v"));
  }

  @Test
  void aUnionIsAsNullableAsItsWorstBranch() {
    expectNotNull(false, ORDERS.select("qty AS v").union(ORDERS.select("id")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
  GUARANTEED                | {type: range, gte: 0}           |                         | qty
  GUARANTEED                | {type: range, lte: 20}          |                         | (multiply qty 2)
  VIOLATED                  | {type: range, lte: 19}          |                         | (multiply qty 2)
  NOT_GUARANTEED            | {type: range, gte: 0}           |                         | id
  GUARANTEED                | {type: range, gte: 0}           | (less 0 id)             | id
  NOT_GUARANTEED            | {type: range, gte: 0}           | (less 0 id)             | (add id 1)
  VIOLATED                  | {type: range, gte: 0}           |                         | (coalesce id -1)
  NOT_STATICALLY_VERIFIABLE | {type: range, gte: 0}           |                         | (udf qty)
  GUARANTEED                | {type: oneOf, values: [DE, SE]} | (in country 'DE' 'SE')  | country
  NOT_GUARANTEED            | {type: oneOf, values: [DE, SE]} |                         | country
  VIOLATED                  | {type: equals, value: DE}       |                         | 'FR'
  GUARANTEED                | {type: length, exact: 64}       |                         | (sha2 country 256)
  GUARANTEED                | {type: pattern, regex: '^D'}    | (equal country 'DE')    | country
  """)
  void constraints(DataQuality.Verdict verdict, String constraint, String filter, String value) {
    WriteBuilder write = ORDERS.filter(filter).select(value + " AS v").writeTo("/out");
    String contract =
        """
        inputs:
          - {name: orders, location: /orders, schema: {fields: [{name: qty, type: long, constraints: [{type: range, gte: 0, lte: 10}]}]}}
        outputs:
          - {name: result, location: /out, schema: {fields: [{name: v, type: %s, constraints: [%s]}]}}
        """
            .formatted(write.build().schema().get(0).type(), constraint);
    assertThat(write.verify(contract, Check.STATIC_DATA_QUALITY).dataQuality())
        .extracting(DataQuality::verdict)
        .containsExactly(verdict);
    assertThat(write.outcome(contract, Check.STATIC_DATA_QUALITY))
        .isEqualTo(verdict == DataQuality.Verdict.VIOLATED ? "DATA_QUALITY_VIOLATION" : "passes");
    assertThat(write.verify(contract, Check.RUNTIME_DATA_QUALITY).dataQuality())
        .extracting(DataQuality::guarded)
        .containsExactly(verdict != DataQuality.Verdict.GUARANTEED);
  }

  private static void expectNotNull(boolean isProved, PlanBuilder plan) {
    String contract =
        "outputs: [{name: result, location: /out, schema: {fields: [{name: v, type: long, required: true}]}}]";
    assertThat(plan.writeTo("/out").outcome(contract))
        .isEqualTo(isProved ? "passes" : "OUTPUT_FIELD_NULLABILITY_MISMATCH");
  }
}
