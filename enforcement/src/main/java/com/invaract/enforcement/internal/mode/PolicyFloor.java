package com.invaract.enforcement.internal.mode;

import com.invaract.contract.Contract;
import com.invaract.contract.OrgPolicy;
import com.invaract.contract.Rule;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.VerificationOptions.Check;
import com.invaract.verification.spi.policy.PolicyOutcome;
import java.util.List;
import java.util.stream.Stream;

/** The rules and options that policies inject, which nothing in a contract may soften. */
public record PolicyFloor(List<Rule> rules, VerificationOptions options) {
  /** A rule counts even where the contract has it too, and so it was not added. */
  public static PolicyFloor of(List<OrgPolicy> policies, PolicyOutcome outcome) {
    List<Rule> injected =
        policies.stream().flatMap(policy -> policy.injectedRules().stream()).toList();
    List<Rule> rules =
        outcome.contract().rules().stream()
            .filter(rule -> !rule.type().equals("compatibility"))
            .filter(rule -> injected.stream().anyMatch(other -> askTheSame(rule, other)))
            .toList();
    return new PolicyFloor(rules, outcome.options());
  }

  /** Whether any of it can reject a write. */
  boolean judgesWrites() {
    return !rules.isEmpty()
        || Stream.of(Check.values())
            .anyMatch(check -> check != Check.COMPUTE_FINGERPRINT && options.has(check));
  }

  /** Whether any of it looks at what a job does on the way to its outputs. */
  boolean judgesSteps() {
    return !rules.isEmpty()
        || options.has(Check.REJECT_UNDECLARED_INPUTS)
        || options.has(Check.REJECT_OPAQUE_INPUTS)
        || options.has(Check.ROLE_CONSISTENCY);
  }

  public Contract takenFrom(Contract contract) {
    return contract.withRules(
        contract.rules().stream().filter(rule -> !rules.contains(rule)).toList());
  }

  public VerificationOptions takenFrom(VerificationOptions all) {
    VerificationOptions rest = VerificationOptions.defaults();
    for (Check check : Check.values()) {
      rest = all.has(check) && !options.has(check) ? rest.with(check) : rest;
    }
    return rest;
  }

  private static boolean askTheSame(Rule one, Rule other) {
    return one.type().equals(other.type()) && one.parameters().equals(other.parameters());
  }
}
