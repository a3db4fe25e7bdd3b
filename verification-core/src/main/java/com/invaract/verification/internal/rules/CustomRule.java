package com.invaract.verification.internal.rules;

import com.invaract.contract.Contract;
import com.invaract.contract.InvalidFileException;
import com.invaract.contract.Position;
import com.invaract.contract.Problem;
import com.invaract.contract.Rule;
import com.invaract.verification.CustomRuleVerifier;
import com.invaract.verification.ViolationType;
import com.invaract.verification.internal.Findings;
import com.invaract.verification.internal.Subject;
import java.lang.reflect.InvocationTargetException;
import java.util.List;

/** A rule that a class of the user's checks. */
record CustomRule(Rule rule, CustomRuleVerifier verifier) implements RuleCheck {

  static CustomRule load(Rule rule, Contract contract, ClassLoader loader) {
    String name = contract.customRuleTypes().get(rule.type());
    if (name == null) {
      throw invalid(rule.position(), "rule type '" + rule.type() + "' is not in customRuleTypes");
    }
    Position position = rule.position();
    String subject = "class '" + name + "' of custom rule '" + rule.type() + "' ";
    try {
      Class<?> type = Class.forName(name, false, loader);
      if (!CustomRuleVerifier.class.isAssignableFrom(type)) {
        throw invalid(position, subject + "must implement " + CustomRuleVerifier.class.getName());
      }
      return new CustomRule(
          rule, type.asSubclass(CustomRuleVerifier.class).getConstructor().newInstance());
    } catch (ClassNotFoundException e) {
      throw invalid(position, subject + "was not found; put its jar on the driver's class path");
    } catch (InvocationTargetException e) {
      throw invalid(position, subject + "failed in its constructor: " + e.getCause());
    } catch (ReflectiveOperationException e) {
      throw invalid(
          position, subject + "must be public, with a public constructor that takes nothing");
    } catch (LinkageError e) {
      throw invalid(position, subject + "can't be loaded: " + e);
    }
  }

  private static InvalidFileException invalid(Position position, String message) {
    return new InvalidFileException(List.of(Problem.error(position, message)));
  }

  @Override
  public void check(Subject subject, Findings findings) {
    for (CustomRuleVerifier.Finding finding : verifier.verify(rule, new SubjectView(subject))) {
      findings.add(
          Rules.violation(
              ViolationType.RULE_CUSTOM_VIOLATION,
              rule,
              subject.write(),
              finding.message(),
              finding.remediation()));
    }
  }
}
