package com.invaract.sparkadapter.internal.plan;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.verification.spi.facts.Operation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;

/**
 * A MERGE, UPDATE or DELETE in Spark's expressions, the same for every table format. An UPDATE or
 * DELETE has no source and one {@code MATCHED} action.
 *
 * @param target the table that is changed; it is no input, so it is not resolved as a leaf
 * @param condition the {@code ON} or {@code WHERE} clause; null when there is none
 */
public record RowChangePlan(
    Operation operation,
    LogicalPlan target,
    @Nullable LogicalPlan source,
    @Nullable Expression condition,
    List<Action> actions) {
  public static RowChangePlan delete(LogicalPlan target, @Nullable Expression condition) {
    return new RowChangePlan(
        Operation.DELETE,
        target,
        null,
        condition,
        List.of(new Action(When.MATCHED, Effect.DELETE, null, List.of())));
  }

  public static RowChangePlan update(
      LogicalPlan target, @Nullable Expression condition, List<Setting> settings) {
    return new RowChangePlan(
        Operation.UPDATE,
        target,
        null,
        condition,
        List.of(new Action(When.MATCHED, Effect.UPDATE, null, settings)));
  }

  /** The source, and the subqueries of every condition and value. */
  public List<LogicalPlan> queries() {
    List<LogicalPlan> queries = new ArrayList<>(Stream.ofNullable(source).toList());
    Deque<Expression> pending = new ArrayDeque<>(Stream.ofNullable(condition).toList());
    for (Action action : actions) {
      Stream.ofNullable(action.condition()).forEach(pending::add);
      action.settings().forEach(setting -> pending.add(setting.value()));
    }
    while (!pending.isEmpty()) {
      Expression expression = pending.pop();
      if (expression instanceof SubqueryExpression subquery) {
        queries.add(subquery.plan());
      }
      pending.addAll(Scala.list(expression.children()));
    }
    return queries;
  }

  /** Which rows an action is for. */
  public enum When {
    MATCHED,
    NOT_MATCHED,
    NOT_MATCHED_BY_SOURCE
  }

  /** What an action does with them. */
  public enum Effect {
    INSERT,
    UPDATE,
    DELETE
  }

  /** One {@code WHEN} clause. Of those with the same {@code when}, the first that applies wins. */
  public record Action(
      When when, Effect effect, @Nullable Expression condition, List<Setting> settings) {}

  /**
   * A value for a column, or for a nested field when the path is longer. Table formats also list
   * columns that are set to themselves, and structs rebuilt from their own fields; neither is a
   * change.
   */
  public record Setting(List<String> path, Expression value) {}
}
