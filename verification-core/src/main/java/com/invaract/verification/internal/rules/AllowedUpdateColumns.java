package com.invaract.verification.internal.rules;

import com.invaract.contract.Rule;
import com.invaract.contract.internal.Names;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.internal.Findings;
import com.invaract.verification.internal.Subject;
import com.invaract.verification.internal.facts.Operation;
import com.invaract.verification.internal.facts.Write;
import com.invaract.verification.internal.plan.Mutation;
import java.util.List;

/** {@code allowed_update_columns}: an update changes only the rule's columns, or parts of them. */
record AllowedUpdateColumns(Rule rule) implements RuleCheck {
  @Override
  public void check(Subject subject, Findings findings) {
    Write write = subject.write();
    if (write.operation() == Operation.UPDATE
        || (write.operation() == Operation.MERGE && rule.flag("includeMerge"))) {
      Rules.clauses(rule, write, findings).ifPresent(each -> check(each, write, findings));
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
      Violation violation =
          Rules.violation(
              ViolationType.RULE_DISALLOWED_UPDATE_COLUMN,
              rule,
              write,
              "The "
                  + write.operation().name()
                  + " assigns "
                  + Rules.list(refused)
                  + ", which the contract does not allow to be updated.",
              "Assign only "
                  + Rules.list(rule.strings("columns"))
                  + ", or add the others to the rule's columns.");
      findings.add(Rules.comparing(violation, rule, assigned));
    }
  }

  private boolean isAllowed(String path) {
    String key = Names.IGNORE_CASE.key(path + ".");
    return rule.strings("columns").stream()
        .anyMatch(column -> key.startsWith(Names.IGNORE_CASE.key(column + ".")));
  }
}
