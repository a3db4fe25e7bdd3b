package com.invaract.sparkadapter.internal.compat;

import com.invaract.enforcement.spi.Settings;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.checkonly.SkipChanges;
import com.invaract.sparkadapter.internal.dataset.Datasets;
import com.invaract.sparkadapter.internal.hooks.Executions;
import com.invaract.sparkadapter.internal.run.Application;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.InvokeProcedures;
import org.apache.spark.sql.catalyst.analysis.ParameterizedQuery;
import org.apache.spark.sql.catalyst.plans.logical.Call;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;

/**
 * Spark runs a {@code CALL} as soon as it is resolved, ahead of every injected resolution rule.
 * Hint rules come earlier, so one marks the call as not to be run, as {@code EXPLAIN} does, and a
 * resolution rule runs it once it has passed.
 */
final class HeldCalls {
  private static final TreeNodeTag<Boolean> HELD = new TreeNodeTag<>("invaract.held");

  private HeldCalls() {}

  static final class Hold extends Rule<LogicalPlan> {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
      if (plan instanceof ParameterizedQuery query && query.child() instanceof Call call) {
        return plan.withNewChildren(Scala.seq(List.of(apply(call))));
      }
      if (!(plan instanceof Call call && call.execute())) {
        return plan;
      }
      Call held = call.stageForExplain();
      held.setTagValue(HELD, true);
      return held;
    }
  }

  static final class Release extends Rule<LogicalPlan> {
    private final Application application;
    private final SparkSession session;

    Release(Application application, SparkSession session) {
      this.application = application;
      this.session = session;
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
      if (!(plan instanceof Call held
          && held.getTagValue(HELD).isDefined()
          && held.resolved()
          && held.bound()
          && held.checkArgTypes().isSuccess())) {
        return plan;
      }
      // The optimizer turns the arguments into literals, once, so that the call gets what was
      // checked.
      Call folded = (Call) session.sessionState().optimizer().execute(held);
      application.check(folded, new Datasets(session));
      if (application.settings().is(Settings.Flag.CHECK_ONLY)) {
        LogicalPlan instead = new SkipChanges(application.standIns(), session).insteadOf(folded);
        if (!(instead instanceof Call)) {
          return instead;
        }
      }
      Call call = new Call(folded.procedure(), folded.args(), true);
      return Executions.duringAnalysis(
          call,
          () ->
              new InvokeProcedures((org.apache.spark.sql.classic.SparkSession) session)
                  .apply(call));
    }
  }
}
