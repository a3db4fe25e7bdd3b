package com.invaract.verification.spi.lineage;

import com.invaract.verification.spi.plan.Conjunct;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Step;
import java.util.IntSummaryStatistics;
import java.util.List;

/** Finds join conditions that are written as a filter: {@code FROM a, b WHERE a.id = b.id}. */
final class ImplicitJoins {
  private ImplicitJoins() {}

  /** The terms of a condition on these rows that read from both sides of one of their joins. */
  static List<Expr> in(Expr condition, Rel rows) {
    if (!(rows.step() instanceof Step.Join)) {
      return List.of();
    }
    return Conjunct.of(condition).stream()
        .map(Conjunct::test)
        .filter(term -> spansAJoin(term, rows))
        .toList();
  }

  private static boolean spansAJoin(Expr term, Rel rows) {
    IntSummaryStatistics columns = new IntSummaryStatistics();
    collect(term, columns);
    Rel side = rows;
    int start = 0;
    while (columns.getCount() > 1 && side.step() instanceof Step.Join) {
      int middle = start + side.input().width();
      if (columns.getMax() < middle) {
        side = side.input();
      } else if (columns.getMin() >= middle) {
        side = side.inputs().get(1);
        start = middle;
      } else {
        return true;
      }
    }
    return false;
  }

  private static void collect(Expr expression, IntSummaryStatistics columns) {
    if (expression instanceof Expr.Column column) {
      columns.accept(column.index());
    }
    expression.children().forEach(child -> collect(child, columns));
  }
}
