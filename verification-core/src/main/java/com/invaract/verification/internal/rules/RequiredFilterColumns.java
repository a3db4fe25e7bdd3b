package com.invaract.verification.internal.rules;

import com.invaract.contract.Rule;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.internal.Findings;
import com.invaract.verification.internal.MatchedWrite;
import com.invaract.verification.spi.lineage.ColumnNames;
import com.invaract.verification.spi.lineage.Lineage;
import com.invaract.verification.spi.lineage.ValueOrigin;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** {@code required_filter_columns}: each of the rule's columns is used by some filter. */
record RequiredFilterColumns(Rule rule) implements RuleCheck {
  @Override
  public void check(MatchedWrite matched, Findings findings) {
    List<Rel> plan = RuleSupport.shape(matched.write());
    List<ColumnNames> named = new ArrayList<>();
    List<String> feeding = new ArrayList<>();
    for (Rel rel : plan) {
      if (rel.step() instanceof Step.Filter filter) {
        collect(rel, filter.condition(), named, feeding);
      }
    }
    List<String> missing = RuleSupport.missing(rule, named);
    missing.removeIf(name -> feeding.stream().anyMatch(path -> RuleSupport.isWithin(path, name)));
    if (plan.isEmpty() || missing.isEmpty()) {
      return;
    }
    String columns = RuleSupport.list(missing);
    Violation violation =
        Violation.of(
            ViolationType.RULE_REQUIRED_FILTER_COLUMNS_VIOLATION,
            "No filter uses " + columns + "." + RuleSupport.unseen(matched.write()),
            "Add a WHERE clause or a filter on " + columns + ", or change the rule.");
    List<String> found = named.stream().map(ColumnNames::shown).toList();
    findings.add(RuleSupport.comparing(violation, rule, matched.write(), found));
  }

  /** Gathers the columns that a condition names, and the stored columns that feed them. */
  private static void collect(Rel rel, Expr test, List<ColumnNames> named, List<String> feeding) {
    Optional<ColumnNames> column = ColumnNames.of(rel, test);
    if (column.isPresent()) {
      named.add(column.get());
      for (ValueOrigin origin : Lineage.of(rel, test)) {
        if (origin instanceof ValueOrigin.Stored stored) {
          feeding.add(stored.column());
        }
      }
    } else {
      test.operands().forEach(operand -> collect(rel, operand, named, feeding));
    }
  }
}
