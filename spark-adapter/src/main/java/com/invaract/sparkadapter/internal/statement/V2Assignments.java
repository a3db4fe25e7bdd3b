package com.invaract.sparkadapter.internal.statement;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.plan.RowChangePlan;
import com.invaract.sparkadapter.internal.plan.RowChangePlan.Action;
import com.invaract.sparkadapter.internal.plan.RowChangePlan.Setting;
import com.invaract.sparkadapter.internal.plan.RowChangePlan.When;
import com.invaract.sparkadapter.internal.shim.TreeNodes;
import java.util.List;
import org.apache.spark.sql.catalyst.plans.logical.Assignment;
import org.apache.spark.sql.catalyst.plans.logical.InsertAction;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.MergeIntoTable;
import org.apache.spark.sql.catalyst.plans.logical.UpdateAction;
import org.apache.spark.sql.catalyst.plans.logical.UpdateTable;

/** Rewrites the values of a DataSource V2 MERGE or UPDATE, before Spark turns it into a write. */
public final class V2Assignments {
  private V2Assignments() {}

  public static boolean areIn(LogicalPlan command) {
    return command instanceof UpdateTable || command instanceof MergeIntoTable;
  }

  public static LogicalPlan withValues(LogicalPlan command, AssignmentRewriter assigned) {
    if (command instanceof UpdateTable update) {
      List<Assignment> all = Scala.list(update.assignments());
      return TreeNodes.with(
          update,
          update.assignments(),
          Scala.seq(assigned.in(action(When.MATCHED, RowChangePlan.Effect.UPDATE, all), all)));
    }
    return command.mapExpressions(
        part -> {
          if (part instanceof UpdateAction update) {
            List<Assignment> all = Scala.list(update.assignments());
            return assigned.in(part, action(When.MATCHED, RowChangePlan.Effect.UPDATE, all), all);
          }
          if (part instanceof InsertAction insert) {
            List<Assignment> all = Scala.list(insert.assignments());
            return assigned.in(
                part, action(When.NOT_MATCHED, RowChangePlan.Effect.INSERT, all), all);
          }
          return part;
        });
  }

  private static Action action(
      When when, RowChangePlan.Effect effect, List<Assignment> assignments) {
    return new Action(
        when,
        effect,
        null,
        assignments.stream()
            .map(each -> new Setting(V2RowChanges.path(each.key()), each.value()))
            .toList());
  }
}
