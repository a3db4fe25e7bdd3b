package com.invaract.verification.internal.rules;

import com.invaract.contract.Contract;
import com.invaract.contract.Rule;
import com.invaract.verification.internal.Findings;
import com.invaract.verification.internal.MatchedWrite;

/** Checks writes against one rule of the contract. */
public interface RuleCheck {

  /** Asks for the write's plan only if the rule applies to its operation. */
  void check(MatchedWrite matched, Findings findings);

  /**
   * The check for a rule.
   *
   * @throws InvalidFileException when the rule's type is unknown, or its class can't be loaded
   */
  static RuleCheck of(Rule rule, Contract contract, ClassLoader loader) {
    return switch (rule.type()) {
      case "merge_condition" -> new MergeCondition(rule);
      case "forbid_unconditional_delete" -> new UnconditionalDelete(rule);
      case "allowed_update_columns" -> new AllowedUpdateColumns(rule);
      case "required_group_by" -> new RequiredGroupBy(rule);
      case "required_join_columns" -> new RequiredJoinColumns(rule);
      case "required_filter_columns" -> new RequiredFilterColumns(rule);
      case "forbid_cross_join" -> new CrossJoins(rule);
      case "forbid_sensitive_flow" -> new SensitiveFlow(rule);
      case "forbid_lossy_cast" ->
          contract.customRuleTypes().containsKey(rule.type())
              ? CustomRule.load(rule, contract, loader)
              : new LossyCasts(rule);
      // It is about versions of the contract, and says nothing about a write.
      case "compatibility" ->
          contract.customRuleTypes().containsKey(rule.type())
              ? CustomRule.load(rule, contract, loader)
              : (matched, findings) -> {};
      default -> CustomRule.load(rule, contract, loader);
    };
  }
}
