package com.invaract.verification.spi.lineage;

import static com.invaract.verification.testing.PlanBuilder.opaque;
import static com.invaract.verification.testing.PlanBuilder.read;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.verification.RoleConformance;
import com.invaract.verification.VerificationOptions.Check;
import com.invaract.verification.spi.plan.Step.JoinKind;
import com.invaract.verification.testing.PlanBuilder;
import com.invaract.verification.testing.WriteBuilder;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RolesTest {
  private static final PlanBuilder ORDERS = read("/orders", "id long");
  private static final PlanBuilder JOINED =
      ORDERS.join(JoinKind.INNER, read("/calendar", "day long"), "(equal id day)");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
  CONTROL | id               | CONFORMS    | passes
  CONTROL | (add day 1) AS n | CONTRADICTS | ROLE_CONSISTENCY_VIOLATION
  CONTROL | (count day) AS n | CONTRADICTS | ROLE_CONSISTENCY_VIOLATION
  SOURCE  | day              | CONFORMS    | passes
  """)
  void onlyAControlInputsValuesMustStayOut(
      String type, String value, RoleConformance.Verdict verdict, String outcome) {
    WriteBuilder write = JOINED.select(value).writeTo("/out");
    assertThat(verdicts(write, type)).containsExactly(verdict);
    assertThat(write.outcome(contract(type), Check.ROLE_CONSISTENCY)).isEqualTo(outcome);
  }

  @Test
  void whatIsNotSeenIsNotDetermined() {
    assertThat(verdicts(ORDERS.writeTo("/out"), "CONTROL"))
        .containsExactly(RoleConformance.Verdict.CANNOT_DETERMINE);
    assertThat(
            verdicts(
                JOINED.select("id").union(opaque("an RDD", "id long")).writeTo("/out"), "CONTROL"))
        .containsExactly(RoleConformance.Verdict.CANNOT_DETERMINE);
  }

  private static List<RoleConformance.Verdict> verdicts(WriteBuilder write, String type) {
    return write.verify(contract(type), Check.ROLE_CONSISTENCY).roleConformance().stream()
        .map(RoleConformance::verdict)
        .toList();
  }

  private static String contract(String type) {
    return "inputs: [{name: calendar, location: /calendar, type: "
        + type
        + "}]\noutputs: [{name: result, location: /out}]";
  }
}
