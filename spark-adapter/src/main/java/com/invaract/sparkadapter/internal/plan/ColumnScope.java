package com.invaract.sparkadapter.internal.plan;

import com.invaract.contract.DataType.Member;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Slot;
import com.invaract.verification.spi.plan.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;

/**
 * Translated nodes, with the ids by which Spark's expressions know their columns. An id means
 * something only here: the same one may stand for other values elsewhere in the plan.
 */
final class ColumnScope {
  private final List<Rel> rels;
  private final long[] ids;
  private int next;

  ColumnScope(Rel rel, long[] ids) {
    this(List.of(rel), ids);
  }

  private ColumnScope(List<Rel> rels, long[] ids) {
    this.rels = rels;
    this.ids = ids;
  }

  static ColumnScope of(Rel rel, List<? extends NamedExpression> columns) {
    long[] ids = new long[columns.size()];
    for (int i = 0; i < ids.length; i++) {
      ids[i] = columns.get(i).exprId().id();
    }
    return new ColumnScope(rel, ids);
  }

  Rel rel() {
    return rels.get(0);
  }

  /** The same ids, for a node whose columns stand in the same places. */
  ColumnScope on(Rel rel) {
    return new ColumnScope(rel, ids);
  }

  ColumnScope then(Step step) {
    return on(rel().then(step));
  }

  /** The columns of this scope and then those of {@code right}, as a join's condition sees them. */
  ColumnScope beside(ColumnScope right) {
    long[] both = Arrays.copyOf(ids, ids.length + right.ids.length);
    System.arraycopy(right.ids, 0, both, ids.length, right.ids.length);
    return new ColumnScope(List.of(rel(), right.rel()), both);
  }

  List<Member> columns() {
    List<Member> columns = new ArrayList<>(ids.length);
    for (Rel rel : rels) {
      columns.addAll(rel.columns());
    }
    return columns;
  }

  /** An expression for each column, in order. */
  List<Expr> references() {
    List<Expr> references = new ArrayList<>(ids.length);
    for (int i = 0; i < ids.length; i++) {
      references.add(new Expr.Column(i));
    }
    return references;
  }

  /**
   * The column's position, or -1. The search starts after the last hit, as most lists are ordered.
   */
  int indexOf(NamedExpression column) {
    long id = column.exprId().id();
    for (int tried = 0; tried < ids.length; tried++) {
      int index = next < ids.length ? next : 0;
      next = index + 1;
      if (ids[index] == id) {
        return index;
      }
    }
    return -1;
  }

  Slot slot(int index) {
    int first = rel().width();
    return index < first ? new Slot(rel(), index) : new Slot(rels.get(1), index - first);
  }
}
