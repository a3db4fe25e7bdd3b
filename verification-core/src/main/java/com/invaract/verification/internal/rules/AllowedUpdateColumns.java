package com.invaract.verification.internal.rules;

import com.invaract.contract.Rule;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.internal.Findings;
import com.invaract.verification.internal.MatchedWrite;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Write;
import com.invaract.verification.spi.plan.Mutation;
import java.util.List;

/** {@code allowed_update_columns}: an update changes only the rule's columns, or parts of them. */
record AllowedUpdateColumns(Rule rule) implements RuleCheck {
  @Override
  public void check(MatchedWrite matched, Findings findings) {
    Write write = matched.write();
    if (write.operation() == Operation.UPDATE
        || (write.operation() == Operation.MERGE && rule.flag("includeMerge"))) {
      RuleSupport.clauses(rule, write, findings).ifPresent(each -> check(each, write, findings));
    }
  }

  private void check(Mutation mutation, Write write, Findings findings) {
    List<String> assigned =
        mutation.actions().stream()
            .filter(action -> action.effect() == Mutation.Effect.UPDATE)
            .flatMap(action -> action.assigned().stream())
            .map(path -> String.join(".", path))
            .toList();
    List<String> refused = assigned.stream().filter(path -> !isAllowed(path)).toList();
    if (!refused.isEmpty()) {
      String columns = RuleSupport.list(rule.strings("columns"));
      Violation violation =
          Violation.of(
              ViolationType.RULE_DISALLOWED_UPDATE_COLUMN,
              "The %s assigns %s, which the contract does not allow to be updated."
                  .formatted(write.operation().name(), RuleSupport.list(refused)),
              "Assign only " + columns + ", or add the others to the rule's columns.");
      findings.add(RuleSupport.comparing(violation, rule, write, assigned));
    }
  }

  private boolean isAllowed(String path) {
    return rule.strings("columns").stream().anyMatch(column -> RuleSupport.isWithin(path, column));
  }
}
