package com.invaract.verification.internal.proof;

import com.invaract.verification.spi.plan.Conjunct;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Slot;
import com.invaract.verification.spi.plan.Step;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the equalities in a join's condition show about each pair of rows that it matches. */
final class JoinEqualities {
  private final Rel rel;
  private final Step.JoinKind kind;
  private final int split;
  private final List<int[]> equalColumns = new ArrayList<>();
  private final BitSet fixed = new BitSet();

  private JoinEqualities(Rel rel, Step.JoinKind kind, List<Expr> conditions, Prover prover) {
    this.rel = rel;
    this.kind = kind;
    this.split = rel.input().width();
    for (Conjunct term : Conjunct.of(Expr.and(conditions))) {
      if (term.holds() && term.test() instanceof Expr.Call test && test.op() == Op.EQUAL) {
        add(test.argument(0), test.argument(1), prover);
        add(test.argument(1), test.argument(0), prover);
      }
    }
  }

  /** Those of a join, or of an inner join and the filter right above it; else null. */
  static @Nullable JoinEqualities of(Rel rel, Prover prover) {
    boolean isFilter = rel.step() instanceof Step.Filter;
    Rel joined = isFilter ? rel.input() : rel;
    if (!(joined.step() instanceof Step.Join join) || join.correlated() || joined.isInexact()) {
      return null;
    }
    List<Expr> conditions = new ArrayList<>(join.expressions());
    if (isFilter) {
      if (join.kind() != Step.JoinKind.INNER && join.kind() != Step.JoinKind.CROSS) {
        return null;
      }
      conditions.addAll(rel.step().expressions());
    }
    return new JoinEqualities(joined, join.kind(), conditions, prover);
  }

  Rel left() {
    return rel.input();
  }

  Rel right() {
    return rel.inputs().get(1);
  }

  Step.JoinKind kind() {
    return kind;
  }

  /** Whether a row of the other side fixes each part of this tuple, to a value that is not null. */
  boolean fixes(ColumnTuple tuple) {
    return tuple.isWithin(fixed);
  }

  /** Adds the columns that equal a part, unless their side's unmatched rows are kept too. */
  ColumnTuple widened(ColumnTuple tuple) {
    ColumnTuple wider = tuple;
    for (int[] pair : equalColumns) {
      boolean keepsUnmatched =
          kind == Step.JoinKind.FULL
              || kind == Step.JoinKind.ANTI
              || kind == (pair[0] < split ? Step.JoinKind.LEFT : Step.JoinKind.RIGHT);
      wider = keepsUnmatched ? wider : wider.withCopy(pair[1], pair[0]);
    }
    return wider;
  }

  private void add(Expr one, Expr other, Prover prover) {
    int column = ColumnCopies.sameValue(rel, one);
    if (column < 0 || !ColumnCopies.isRepeatable(other)) {
      return;
    }
    BitSet named = ColumnCopies.mentionedBy(other);
    // A database that runs the comparison may find two different texts equal.
    if (named.stream().anyMatch(i -> (i < split) == (column < split))
        || (isDatabaseText(column, prover)
            && (named.isEmpty() || named.stream().anyMatch(i -> isDatabaseText(i, prover))))) {
      return;
    }
    fixed.set(column);
    int copied = ColumnCopies.sameValue(rel, other);
    if (copied >= 0) {
      equalColumns.add(new int[] {column, copied});
    }
  }

  private boolean isDatabaseText(int column, Prover prover) {
    Slot slot = rel.operand(column);
    return prover.rowOf(slot.rel()).columns().get(slot.index()).witnesses().databaseText();
  }
}
