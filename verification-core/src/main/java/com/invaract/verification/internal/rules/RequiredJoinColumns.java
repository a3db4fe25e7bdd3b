package com.invaract.verification.internal.rules;

import com.invaract.contract.Rule;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.internal.Findings;
import com.invaract.verification.internal.MatchedWrite;
import com.invaract.verification.spi.facts.Write;
import com.invaract.verification.spi.lineage.ColumnNames;
import com.invaract.verification.spi.plan.Rel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code required_join_columns}: one join forces equality on all of the rule's columns. */
record RequiredJoinColumns(Rule rule) implements RuleCheck {
  @Override
  public void check(MatchedWrite matched, Findings findings) {
    List<Rel> plan = RuleSupport.shape(matched.write());
    Map<Rel, List<ColumnNames>> joins = new LinkedHashMap<>();
    for (Rel rel : plan) {
      for (JoinKeys.Key key : JoinKeys.forcedBy(rel)) {
        List<ColumnNames> keys = joins.computeIfAbsent(key.join(), join -> new ArrayList<>());
        keys.addAll(List.of(key.left(), key.right()));
      }
    }
    if (plan.isEmpty()
        || joins.values().stream().anyMatch(keys -> RuleSupport.missing(rule, keys).isEmpty())) {
      return;
    }
    String columns = RuleSupport.list(rule.strings("columns"));
    Write write = matched.write();
    Violation violation =
        Violation.of(
            ViolationType.RULE_REQUIRED_JOIN_COLUMNS_VIOLATION,
            "No join forces equality on all of " + columns + "." + RuleSupport.unseen(write),
            "In one join, compare each of these columns between its two sides, using = or <=>, and join the comparisons with AND.");
    findings.add(RuleSupport.comparing(violation, rule, write, RuleSupport.shown(joins.values())));
  }
}
