package com.invaract.sparkadapter.internal.hooks;

import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.guard.GuardStrategy;
import com.invaract.sparkadapter.internal.guard.GuardedCommand;
import com.invaract.sparkadapter.internal.guard.WriteGuards;
import com.invaract.sparkadapter.internal.run.Application;
import com.invaract.sparkadapter.internal.shim.PlanKeys;
import com.invaract.sparkadapter.internal.statement.Statement;
import com.invaract.sparkadapter.internal.statement.V2Assignments;
import com.invaract.verification.ContractViolationException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.WithCTE;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.streaming.WriteToStream;

/** The rules for runtimeDataQuality. Without that option, each returns its plan unchanged. */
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
    final DatasetResolver datasets;

    Guarding(Application application, SparkSession session) {
      this.application = application;
      this.datasets = application.datasets(session);
    }

    final <T> T guarded(LogicalPlan command, Supplier<T> guard, T unguarded) {
      try {
        return guard.get();
      } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
        application.run().failed(command.nodeName(), e);
        return unguarded;
      }
    }
  }

  /** Judges and guards what Spark rewrites, or starts, before a plan is normalized. */
  private static final class Early extends Guarding {
    Early(Application application, SparkSession session) {
      super(application, session);
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
      WriteGuards guards = application.guards();
      if (guards == null
          || !Statement.isOne(plan)
          || !plan.resolved()
          || !(plan instanceof WriteToStream
              || Statement.commands(plan).stream().anyMatch(V2Assignments::areIn))) {
        return plan;
      }
      try {
        new CheckRule(application, datasets.session()).judge(plan);
        return withGuards(plan, guards);
      } catch (ContractViolationException e) {
        throw plan instanceof WriteToStream start ? new StreamStart(start, datasets).undo(e) : e;
      }
    }

    private LogicalPlan withGuards(LogicalPlan plan, WriteGuards guards) {
      if (plan instanceof WithCTE with) {
        return with.withNewPlan(withGuards(with.plan(), guards));
      }
      return guarded(plan, () -> guards.guardEarly(plan, datasets), plan);
    }
  }

  /** Runs after the verdict, as a command is about to be carried out. */
  private static final class Late extends Guarding {
    Late(Application application, SparkSession session) {
      super(application, session);
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
      WriteGuards guards = application.guards();
      if (guards == null) {
        return plan;
      }
      if (!(plan instanceof Command) && PlanKeys.sinkOfBatch(plan) == null) {
        return Statement.isOne(plan) ? plan.mapChildren(this::apply) : plan;
      }
      GuardedCommand same = new GuardedCommand(plan, null);
      return guards.start(
          plan,
          plan instanceof Command ? guarded(plan, () -> guards.guard(plan, datasets), same) : same,
          datasets.session());
    }
  }
}
