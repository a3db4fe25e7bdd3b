package com.invaract.verification.internal.proof;

import com.invaract.verification.spi.plan.Expr;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one row: a value for each column, and a linked list of the facts that conditions
 * have added. Adding a fact copies nothing, so its cost doesn't depend on the row's width.
 */
final class RowState {
  /** How many facts about computed values outlive the filter that showed them. */
  private static final int MOST_KEPT = 32;

  private final List<Value> columns;
  private final List<Integer> witnessed;
  private final boolean possible;
  private final @Nullable Fact newest;

  /** Not a record: facts compare by identity, to find where two lists diverge. */
  private static final class Fact {
    final Expr expression;
    final Value value;
    final @Nullable Fact older;

    Fact(Expr expression, Value value, @Nullable Fact older) {
      this.expression = expression;
      this.value = value;
      this.older = older;
    }
  }

  RowState(List<Value> columns) {
    this(columns, new ArrayList<>(), true, null);
    for (int i = 0; i < columns.size(); i++) {
      if (!columns.get(i).witnesses().isEmpty()) {
        witnessed.add(i);
      }
    }
  }

  private RowState(
      List<Value> columns, List<Integer> witnessed, boolean possible, @Nullable Fact newest) {
    this.columns = columns;
    this.witnessed = witnessed;
    this.possible = possible;
    this.newest = newest;
  }

  /** False when no such row can exist. */
  boolean isPossible() {
    return possible;
  }

  RowState impossible() {
    return new RowState(columns, witnessed, false, newest);
  }

  /** The indexes of the columns that may have witness values. */
  List<Integer> witnessed() {
    return witnessed;
  }

  Value column(int index) {
    for (Fact fact = newest; fact != null; fact = fact.older) {
      if (fact.expression instanceof Expr.Column column && column.index() == index) {
        return fact.value;
      }
    }
    return columns.get(index);
  }

  /** The columns' values without the facts that conditions have added. */
  List<Value> columns() {
    return columns;
  }

  /** What a condition has shown about exactly this expression. */
  @Nullable Value shown(Expr expression) {
    for (Fact fact = newest; fact != null; fact = fact.older) {
      if (fact.expression.getClass() == expression.getClass()
          && fact.expression.equals(expression)) {
        return fact.value;
      }
    }
    return null;
  }

  RowState with(Expr expression, Value value) {
    return new RowState(
        columns, witnessed, possible && !value.isImpossible(), new Fact(expression, value, newest));
  }

  /** What holds in either of two rows that were both made from this one. */
  RowState either(RowState first, RowState second) {
    if (!first.possible || !second.possible) {
      return first.possible ? first : second;
    }
    RowState common = this;
    Set<Expr> seen = new HashSet<>();
    for (Fact fact = first.newest; fact != null && fact != newest; fact = fact.older) {
      if (seen.add(fact.expression)) {
        Value other =
            fact.expression instanceof Expr.Column column
                ? second.column(column.index())
                : second.shown(fact.expression);
        common = other == null ? common : common.with(fact.expression, fact.value.join(other));
      }
    }
    return common;
  }

  /** The same row, with the facts about columns merged into the columns' values. */
  RowState settled() {
    List<Value> values = new ArrayList<>(columns);
    if (!possible) {
      values.replaceAll(value -> Value.nothing(value.type()));
      return new RowState(values).impossible();
    }
    BitSet done = new BitSet();
    Deque<Fact> computed = new ArrayDeque<>();
    for (Fact fact = newest; fact != null; fact = fact.older) {
      if (!(fact.expression instanceof Expr.Column column)) {
        if (computed.size() < MOST_KEPT) {
          computed.push(fact);
        }
      } else if (!done.get(column.index())) {
        done.set(column.index());
        values.set(column.index(), fact.value);
      }
    }
    RowState settled = new RowState(values);
    for (Fact fact : computed) {
      settled = settled.with(fact.expression, fact.value);
    }
    return settled;
  }
}
