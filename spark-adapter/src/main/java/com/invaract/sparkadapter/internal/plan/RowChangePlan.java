package com.invaract.sparkadapter.internal.plan;

import com.invaract.verification.internal.facts.Operation;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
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
