package com.invaract.sparkadapter.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.invaract.contract.Contract;
import com.invaract.contract.InvalidFileException;
import com.invaract.contract.Rule;
import com.invaract.verification.CustomRuleVerifier;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.WriteView;
import com.invaract.verification.spi.LogicChecks;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

public class CustomRuleTest {

  /** Each of the rule's columns is computed from at least one input column. */
  public static final class NoConstants implements CustomRuleVerifier {
    @Override
    public List<Finding> verify(Rule rule, WriteView write) {
      return rule.strings("columns").stream()
          .filter(column -> write.sourcesOf(column).isEmpty())
          .map(column -> new Finding(column + " is a constant.", "Compute it from an input."))
          .toList();
    }
  }

  @Test
  void reportsWhatTheVerifierFinds() {
    Contract contract = using(NoConstants.class.getName());
    assertThat(Checked.check(contract, "SELECT id + 1 v FROM o").violations()).isEmpty();

    Violation violation = Checked.check(contract, "SELECT 1 v FROM o").violations().get(0);
    assertThat(violation.type()).isEqualTo(ViolationType.RULE_CUSTOM_VIOLATION);
    assertThat(violation.message()).isEqualTo("v is a constant.");
    assertThat(violation.rule()).isEqualTo("no_constants");
    assertThat(violation.position()).hasToString("contract.yaml:5");
  }

  @Test
  void doesNotPassAWriteWhenTheVerifierFails() {
    assertThatThrownBy(() -> Checked.check(using(NoConstants.class.getName()), "SELECT id FROM o"))
        .hasMessage("the write has no column 'v'");
  }

  @ParameterizedTest
  @CsvSource({
    "no.such.Verifier, is not on the class path",
    "java.lang.String, does not implement",
    "com.invaract.verification.CustomRuleVerifier, public constructor"
  })
  void namesTheLineOfARuleWhoseClassIsUnusable(String name, String reason) {
    assertThatThrownBy(
            () ->
                new LogicChecks(
                    using(name),
                    VerificationOptions.defaults(),
                    Set.of(),
                    getClass().getClassLoader()))
        .isInstanceOf(InvalidFileException.class)
        .hasMessageContainingAll("contract.yaml:5", name, reason);
  }

  private static Contract using(String className) {
    return Checked.contract(
        "{name: v, type: long}",
        "rules: [{type: no_constants, columns: [v]}]\ncustomRuleTypes: {no_constants: '"
            + className
            + "'}");
  }
}
