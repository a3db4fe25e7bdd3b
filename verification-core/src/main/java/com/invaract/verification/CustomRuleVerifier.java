package com.invaract.verification;

import com.invaract.contract.Rule;
import java.util.List;

/**
 * Checks a rule of your own. Name the class under {@code customRuleTypes} in the contract. It needs
 * a public constructor without parameters; one instance serves every write, on any thread.
 */
@FunctionalInterface
public interface CustomRuleVerifier {

  /**
   * The ways in which the write breaks the rule; none when it holds. An exception stops the write
   * as one that could not be verified.
   */
  List<Finding> verify(Rule rule, WriteView write);

  /** Becomes a {@link ViolationType#RULE_CUSTOM_VIOLATION}. */
  record Finding(String message, String remediation) {}
}
