package com.invaract.verification.internal.rules;

import com.invaract.contract.Contract;
import com.invaract.contract.InvalidFileException;
import com.invaract.contract.Position;
import com.invaract.contract.Problem;
import com.invaract.contract.Rule;
import com.invaract.contract.spi.UserClasses;
import com.invaract.verification.CustomRuleVerifier;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.WriteView;
import com.invaract.verification.internal.Findings;
import com.invaract.verification.internal.MatchedWrite;
import java.util.List;

/** A rule that is checked by a class that the user supplies. */
record CustomRule(Rule rule, CustomRuleVerifier verifier) implements RuleCheck {

  static CustomRule load(Rule rule, Contract contract, ClassLoader loader) {
    String name = contract.customRuleTypes().get(rule.type());
    if (name == null) {
      throw invalid(rule.position(), "rule type '" + rule.type() + "' is not in customRuleTypes");
    }
    try {
      String ifMissing = "put its jar on the driver's class path";
      return new CustomRule(
          rule, UserClasses.instantiate(name, CustomRuleVerifier.class, loader, ifMissing));
    } catch (UserClasses.LoadException e) {
      String message =
          "class '%s' of custom rule '%s' %s".formatted(name, rule.type(), e.getMessage());
      throw invalid(rule.position(), message);
    }
  }

  private static InvalidFileException invalid(Position position, String message) {
    return new InvalidFileException(List.of(Problem.error(position, message)));
  }

  @Override
  public void check(MatchedWrite matched, Findings findings) {
    WriteView view = new CustomRuleView(matched, matched.write());
    for (CustomRuleVerifier.Finding finding : verifier.verify(rule, view)) {
      Violation violation =
          Violation.of(
              ViolationType.RULE_CUSTOM_VIOLATION, finding.message(), finding.remediation());
      findings.add(RuleSupport.located(violation, rule, matched.write()));
    }
  }
}
