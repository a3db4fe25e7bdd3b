package com.invaract.verification.internal.rules;

import com.invaract.contract.Rule;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.internal.Findings;
import com.invaract.verification.internal.MatchedWrite;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Write;
import com.invaract.verification.spi.lineage.ColumnNames;
import com.invaract.verification.spi.plan.Rel;
import java.util.ArrayList;
import java.util.List;

/** {@code merge_condition}: every MERGE forces equality on each of the rule's columns. */
record MergeCondition(Rule rule) implements RuleCheck {
  @Override
  public void check(MatchedWrite matched, Findings findings) {
    Write write = matched.write();
    if (write.operation() == Operation.MERGE) {
      RuleSupport.clauses(rule, write, findings)
          .ifPresent(each -> check(each.matched(), write, findings));
    }
  }

  private void check(Rel join, Write write, Findings findings) {
    List<JoinKeys.Key> keys = new ArrayList<>(JoinKeys.forcedBy(join));
    keys.removeIf(key -> key.join() != join);
    List<ColumnNames> matched = keys.stream().map(JoinKeys.Key::left).toList();
    List<String> missing = RuleSupport.missing(rule, matched);
    // A name that the target lacks can only mean a column of the source.
    missing.removeIf(
        name ->
            join.input().columns().stream()
                    .noneMatch(c -> CaseSensitivity.IGNORE_CASE.same(c.name(), name))
                && keys.stream().anyMatch(key -> key.right().isNamed(name)));
    if (!missing.isEmpty()) {
      Violation violation =
          Violation.of(
              ViolationType.RULE_MERGE_CONDITION_VIOLATION,
              "The MERGE's ON condition does not force equality on %s."
                  .formatted(RuleSupport.list(missing)),
              "Compare each of these columns of the target with the source, using = or <=>, and join the comparisons with AND.");
      List<String> found = matched.stream().map(ColumnNames::shown).toList();
      findings.add(RuleSupport.comparing(violation, rule, write, found));
    }
  }
}
