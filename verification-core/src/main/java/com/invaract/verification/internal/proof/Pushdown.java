package com.invaract.verification.internal.proof;

import com.invaract.contract.spi.Types;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Which steps the engine may hand to a database. A database compares text by its own collation, so
 * {@code c = 'DE'} may pass {@code 'de'} there, and the engine does not test those rows again.
 */
final class Pushdown {
  private final Set<Rel> aggregated = new HashSet<>();
  private final boolean hasDatabase;

  Pushdown(List<Rel> inOrder) {
    hasDatabase = inOrder.stream().anyMatch(Rel::isInDatabase);
    for (int i = inOrder.size() - 1; hasDatabase && i >= 0; i--) {
      Rel rel = inOrder.get(i);
      Step step = rel.step();
      if (step instanceof Step.Aggregate
          || (step instanceof Step.Subset subset
              && subset.selection() == Step.Selection.ONE_PER_KEY)) {
        aggregated.addAll(List.of(rel, rel.input()));
      } else if (aggregated.contains(rel)
          && (step instanceof Step.Project || step instanceof Step.Filter)) {
        aggregated.add(rel.input());
      }
    }
  }

  /** A condition may move down to the database, and so may an aggregation with what feeds it. */
  boolean mayMove(Rel rel) {
    return hasDatabase
        && (rel.step() instanceof Step.Filter
            || rel.step() instanceof Step.Join
            || aggregated.contains(rel));
  }

  /** Copies from {@code shown} to {@code row} only which of the test's columns are not null. */
  static RowState onlyNulls(Expr test, RowState shown, RowState row) {
    if (test instanceof Expr.Column column) {
      return row.with(column, onlyNulls(shown.column(column.index()), row.column(column.index())));
    }
    RowState result = row;
    for (Expr operand : test instanceof Expr.Call call ? call.arguments() : List.<Expr>of()) {
      result = onlyNulls(operand, shown, result);
    }
    return result;
  }

  private static Value onlyNulls(Value shown, Value value) {
    List<Value> parts = new ArrayList<>(shown.known().isEmpty() ? List.of() : value.parts());
    for (int i = 0; i < parts.size(); i++) {
      parts.set(i, onlyNulls(shown.known().get(i), parts.get(i)));
    }
    return value.withParts(parts).withNullable(value.nullable() && shown.nullable());
  }

  /** The row, with each value that can hold text marked as a database's. */
  static RowState marked(RowState row) {
    return row.isPossible() ? new RowState(marked(row.columns())) : row;
  }

  private static List<Value> marked(List<Value> values) {
    return values.stream().map(Pushdown::marked).toList();
  }

  private static Value marked(Value value) {
    boolean mayHoldText =
        !NumberLine.isOrdered(value.type()) && !value.type().equals(Types.BOOLEAN);
    return mayHoldText
        ? value.withParts(marked(value.known())).dependingOn(WitnessValues.DATABASE_TEXT)
        : value;
  }
}
