package com.invaract.sparkadapter.internal.guard;

import com.invaract.sparkadapter.internal.Scala;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;

/**
 * A query's rows, unchanged, each of which is checked. The optimizer doesn't know this node, so it
 * moves nothing through it; a projection or a filter could end up under a limit or another filter.
 * It runs as a filter that passes every row.
 */
public final class GuardedRows extends LogicalPlan {
  private final Expression guards;
  private final LogicalPlan query;
  private final Optional<HeldBatches> held;

  /** With {@code held}, no row of a stream's batch is passed on until all have been checked. */
  public GuardedRows(Expression guards, LogicalPlan query, Optional<HeldBatches> held) {
    this.guards = guards;
    this.query = query;
    this.held = held;
  }

  /** The query itself if there is no check. */
  static LogicalPlan of(
      List<RowCheck> checks,
      Function<RowCheck, BadRowHandler> reaction,
      LogicalPlan query,
      Optional<HeldBatches> held) {
    List<Expression> guards = new ArrayList<>();
    for (RowCheck check : checks) {
      guards.add(
          new GuardExpression(check.breach(), CatalystExpressions.TRUE, reaction.apply(check)));
    }
    return guards.isEmpty() ? query : new GuardedRows(CatalystExpressions.all(guards), query, held);
  }

  /** The same rows, with no filter pushed into their source. Spark 3.5 fails to push some. */
  static LogicalPlan fenced(LogicalPlan rows) {
    return new GuardedRows(CatalystExpressions.TRUE, rows, Optional.empty());
  }

  Expression guards() {
    return guards;
  }

  public LogicalPlan query() {
    return query;
  }

  Optional<HeldBatches> held() {
    return held;
  }

  @Override
  public scala.collection.immutable.List<Attribute> output() {
    return Scala.seq(Scala.list(query.output()));
  }

  /** Without this, Spark would sort a partitioned write again and lose the job's own order. */
  @Override
  public scala.collection.immutable.List<SortOrder> outputOrdering() {
    return Scala.seq(Scala.list(query.outputOrdering()));
  }

  @Override
  public scala.collection.immutable.List<LogicalPlan> children() {
    return Scala.seq(List.of(query));
  }

  @SuppressWarnings("MissingOverride") // It overrides under Scala 2.12, and the next under 2.13.
  public LogicalPlan withNewChildrenInternal(scala.collection.IndexedSeq<LogicalPlan> children) {
    return new GuardedRows(guards, children.head(), held);
  }

  @SuppressWarnings("MissingOverride")
  public LogicalPlan withNewChildrenInternal(
      scala.collection.immutable.IndexedSeq<LogicalPlan> children) {
    return new GuardedRows(guards, children.head(), held);
  }

  @Override
  public String argString(int maxFields) {
    return guards.toString();
  }

  @Override
  public int productArity() {
    return 3;
  }

  @Override
  public Object productElement(int index) {
    return index == 0 ? guards : index == 1 ? query : held;
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof GuardedRows;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof GuardedRows rows
        && guards.equals(rows.guards)
        && query.equals(rows.query)
        && held.equals(rows.held);
  }

  @Override
  public int hashCode() {
    return Objects.hash(guards, query, held);
  }
}
