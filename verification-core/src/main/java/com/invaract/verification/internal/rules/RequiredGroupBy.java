package com.invaract.verification.internal.rules;

import com.invaract.contract.Rule;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.internal.Findings;
import com.invaract.verification.internal.MatchedWrite;
import com.invaract.verification.spi.facts.Write;
import com.invaract.verification.spi.lineage.ColumnNames;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Slot;
import com.invaract.verification.spi.plan.Step;
import java.util.ArrayList;
import java.util.List;

/** {@code required_group_by}: one aggregation groups by all of the rule's columns. */
record RequiredGroupBy(Rule rule) implements RuleCheck {
  @Override
  public void check(MatchedWrite matched, Findings findings) {
    List<Rel> plan = RuleSupport.shape(matched.write());
    List<List<ColumnNames>> groupings = new ArrayList<>();
    for (Rel rel : plan) {
      if (rel.step() instanceof Step.Aggregate aggregate) {
        groupings.add(keys(rel, aggregate));
      }
    }
    if (plan.isEmpty()
        || groupings.stream().anyMatch(keys -> RuleSupport.missing(rule, keys).isEmpty())) {
      return;
    }
    String columns = RuleSupport.list(rule.strings("columns"));
    Write write = matched.write();
    Violation violation =
        Violation.of(
            ViolationType.RULE_REQUIRED_GROUP_BY_VIOLATION,
            "No aggregation groups by all of " + columns + "." + RuleSupport.unseen(write),
            "Group by " + columns + " in one GROUP BY, or change the rule's columns.");
    findings.add(RuleSupport.comparing(violation, rule, write, RuleSupport.shown(groupings)));
  }

  /** A key is known by its column's names, and by any name that the aggregation gives it. */
  private static List<ColumnNames> keys(Rel rel, Step.Aggregate aggregate) {
    List<ColumnNames> keys = new ArrayList<>();
    aggregate.keys().forEach(key -> ColumnNames.of(rel, key).ifPresent(keys::add));
    for (int i = 0; i < rel.width(); i++) {
      if (aggregate.keys().contains(aggregate.values().get(i))) {
        keys.add(new ColumnNames(new Slot(rel, i), ""));
      }
    }
    return keys;
  }
}
