package com.invaract.verification.internal.rules;

import com.invaract.contract.Rule;
import com.invaract.contract.spi.CaseSensitivity;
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
  public void check(MatchedWrite subject, Findings findings) {
    List<Rel> plan = RuleSupport.shape(subject.write());
    List<ColumnNames> named = new ArrayList<>();
    List<String> feeding = new ArrayList<>();
    for (Rel rel : plan) {
      if (rel.step() instanceof Step.Filter filter) {
        collect(rel, filter.condition(), named, feeding);
      }
    }
    List<String> missing = RuleSupport.missing(rule, named);
    missing.removeIf(name -> feeding.stream().anyMatch(path -> isWithin(path, name)));
    if (plan.isEmpty() || missing.isEmpty()) {
      return;
    }
    Violation violation =
        RuleSupport.violation(
            ViolationType.RULE_REQUIRED_FILTER_COLUMNS_VIOLATION,
            rule,
            subject.write(),
            "No filter uses "
                + RuleSupport.list(missing)
                + "."
                + RuleSupport.unseen(subject.write()),
            "Add a WHERE clause or a filter on "
                + RuleSupport.list(missing)
                + ", or change the rule.");
    findings.add(
        RuleSupport.comparing(violation, rule, named.stream().map(ColumnNames::shown).toList()));
  }

  /** Gathers the columns that a condition names, and the stored ones behind those it computes. */
  private static void collect(Rel rel, Expr test, List<ColumnNames> named, List<String> feeding) {
    Optional<ColumnNames> column = ColumnNames.of(rel, test);
    if (column.isPresent()) {
      named.add(column.get());
      feeding.addAll(origins(rel, test));
    } else {
      test.operands().forEach(operand -> collect(rel, operand, named, feeding));
    }
  }

  private static List<String> origins(Rel rel, Expr test) {
    List<String> paths = new ArrayList<>();
    for (ValueOrigin origin : Lineage.of(rel, test)) {
      if (origin instanceof ValueOrigin.Stored stored) {
        paths.add(stored.column());
      }
    }
    return paths;
  }

  private static boolean isWithin(String path, String column) {
    return CaseSensitivity.IGNORE_CASE
        .key(path + ".")
        .startsWith(CaseSensitivity.IGNORE_CASE.key(column + "."));
  }
}
