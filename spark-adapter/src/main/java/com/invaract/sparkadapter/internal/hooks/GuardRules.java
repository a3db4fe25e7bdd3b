package com.invaract.sparkadapter.internal.hooks;

import com.invaract.sparkadapter.internal.dataset.Datasets;
import com.invaract.sparkadapter.internal.guard.FirstPass;
import com.invaract.sparkadapter.internal.guard.GuardStrategy;
import com.invaract.sparkadapter.internal.guard.Guards;
import com.invaract.sparkadapter.internal.review.Review;
import com.invaract.sparkadapter.internal.run.Application;
import com.invaract.sparkadapter.internal.statement.Statement;
import com.invaract.sparkadapter.internal.statement.V2Assignments;
import com.invaract.sparkadapter.internal.written.PlanKeys;
import com.invaract.verification.ContractViolationException;
import java.util.function.Function;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.streaming.WriteToStream;

/** The rules of runtimeDataQuality. Without that option each hands its plan straight back. */
final class GuardRules {
  private GuardRules() {}

  static void install(
      SparkSessionExtensions extensions, Function<SparkSession, Application> application) {
    extensions.injectPostHocResolutionRule(
        session -> new Early(application.apply(session), session));
    extensions.injectPlanNormalizationRule(
        session -> new Late(application.apply(session), session));
    extensions.injectPlannerStrategy(session -> new GuardStrategy());
  }

  private abstract static class Guarding extends Rule<LogicalPlan> {
    final Application application;
    final Datasets datasets;

    Guarding(Application application, SparkSession session) {
      this.application = application;
      this.datasets = new Datasets(session);
    }

    final Guards.Guarded guarded(LogicalPlan command, Guards guards) {
      try {
        return guards.guard(
            command,
            Review.of(Statement.of(command, datasets), application.provenance(), datasets),
            datasets);
      } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
        application.run().failed(command.nodeName(), e);
        return new Guards.Guarded(command, null);
      }
    }
  }

  /** For what Spark rewrites, or starts, before a plan is normalized. */
  private static final class Early extends Guarding {
    Early(Application application, SparkSession session) {
      super(application, session);
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
      Guards guards = application.guards();
      if (guards == null || !Statement.isOne(plan) || !plan.resolved()) {
        return plan;
      }
      if (plan instanceof WriteToStream start) {
        try {
          return guarded(start, guards).command();
        } catch (ContractViolationException e) {
          throw new StreamStart(start, datasets).undo(e);
        }
      }
      return V2Assignments.areIn(plan)
          ? guarded(plan, guards).command()
          : plan instanceof Command ? plan : plan.mapChildren(this::apply);
    }
  }

  /** Runs after the verdict, as a command is about to be carried out. */
  private static final class Late extends Guarding {
    Late(Application application, SparkSession session) {
      super(application, session);
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
      Guards guards = application.guards();
      if (guards == null) {
        return plan;
      }
      if (!(plan instanceof Command) && PlanKeys.sinkOfBatch(plan) == null) {
        return Statement.isOne(plan) ? plan.mapChildren(this::apply) : plan;
      }
      if (guards.isExempt(plan) || V2Assignments.areIn(plan)) {
        return plan;
      }
      Guards.Guarded guarded =
          plan instanceof Command ? guarded(plan, guards) : new Guards.Guarded(plan, null);
      guards.reportCounts(guarded.command(), datasets.session().sparkContext());
      if (guarded.beforehand() != null) {
        FirstPass.run(plan, guarded.beforehand(), datasets.session());
      }
      return guarded.command();
    }
  }
}
