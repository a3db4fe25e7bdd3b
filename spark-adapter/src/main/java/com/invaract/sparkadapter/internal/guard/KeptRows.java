package com.invaract.sparkadapter.internal.guard;

import com.invaract.sparkadapter.internal.Scala;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Statistics;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.math.BigInt;

/**
 * Rows that are read from a {@link RowStore}. In a write's plan the query that gave them stays
 * below this node, where Spark finds its order and lineage tools its inputs, but it is not run
 * again.
 */
public final class KeptRows extends LogicalPlan {
  private final RowStore store;
  private final Optional<List<Attribute>> detached;
  private final scala.collection.immutable.List<LogicalPlan> children;

  /** Public because Spark copies nodes through it. */
  public KeptRows(
      RowStore store,
      Optional<List<Attribute>> detached,
      scala.collection.Iterable<LogicalPlan> children) {
    this.store = store;
    this.detached = detached;
    this.children = Scala.seq(Scala.list(children));
  }

  static KeptRows of(LogicalPlan query, RowStore store) {
    return new KeptRows(store, Optional.empty(), Scala.seq(List.of(query)));
  }

  /** The same rows without their query, which each check would have to optimize again. */
  KeptRows detached() {
    return new KeptRows(store, Optional.of(Scala.list(output())), Scala.seq(List.of()));
  }

  RowStore store() {
    return store;
  }

  LogicalPlan query() {
    return children.head();
  }

  @Override
  public scala.collection.immutable.List<Attribute> output() {
    return Scala.seq(detached.orElseGet(() -> Scala.list(query().output())));
  }

  /** The rows have every column, so the optimizer must prune none. */
  @Override
  public AttributeSet references() {
    return inputSet();
  }

  @Override
  public scala.collection.immutable.List<SortOrder> outputOrdering() {
    return Scala.seq(detached.isPresent() ? List.of() : Scala.list(query().outputOrdering()));
  }

  @Override
  public Statistics stats() {
    if (detached.isEmpty()) {
      return query().stats();
    }
    return new Statistics(
        BigInt.apply(store.bytes()), Option.empty(), Statistics.apply$default$3(), false);
  }

  @Override
  public scala.collection.immutable.List<LogicalPlan> children() {
    return children;
  }

  @SuppressWarnings("MissingOverride") // It overrides under Scala 2.12, and the next under 2.13.
  public LogicalPlan withNewChildrenInternal(scala.collection.IndexedSeq<LogicalPlan> children) {
    return new KeptRows(store, detached, children);
  }

  @SuppressWarnings("MissingOverride")
  public LogicalPlan withNewChildrenInternal(
      scala.collection.immutable.IndexedSeq<LogicalPlan> children) {
    return new KeptRows(store, detached, children);
  }

  @Override
  public String argString(int maxFields) {
    return "";
  }

  @Override
  public int productArity() {
    return 3;
  }

  @Override
  public Object productElement(int index) {
    return index == 0 ? store : index == 1 ? detached : children;
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof KeptRows;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof KeptRows rows
        && store.equals(rows.store)
        && children.equals(rows.children);
  }

  @Override
  public int hashCode() {
    return Objects.hash(store, children);
  }
}
