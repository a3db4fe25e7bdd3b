package com.invaract.sparkadapter.internal.hooks;

import com.invaract.enforcement.spi.Settings;
import com.invaract.sparkadapter.internal.checkonly.IdleStream;
import com.invaract.sparkadapter.internal.checkonly.SkipChanges;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.run.Application;
import com.invaract.sparkadapter.internal.standin.ResolveStandIns;
import com.invaract.verification.ContractViolationException;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.streaming.WriteToStream;
import org.slf4j.LoggerFactory;

/** The rules for checkOnly. Without that setting, each returns its plan unchanged. */
final class CheckOnlyRules {
  private CheckOnlyRules() {}

  static void install(
      SparkSessionExtensions extensions, Function<SparkSession, Application> application) {
    extensions.injectResolutionRule(
        ifOn(application, (running, session) -> new ResolveStandIns(running.standIns(), session)));
    extensions.injectPostHocResolutionRule(ifOn(application, JudgeAndIdle::new));
    extensions.injectPlanNormalizationRule(
        ifOn(
            application,
            (running, session) -> new SkipChanges(running.standIns(), running.datasets(session))));
  }

  private static scala.Function1<SparkSession, Rule<LogicalPlan>> ifOn(
      Function<SparkSession, Application> application,
      BiFunction<Application, SparkSession, Rule<LogicalPlan>> rule) {
    return session -> {
      Application running = application.apply(session);
      return running.settings().is(Settings.Flag.CHECK_ONLY)
          ? rule.apply(running, session)
          : new Off();
    };
  }

  private static final class Off extends Rule<LogicalPlan> {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
      return plan;
    }
  }

  /** Spark starts a stream from its analyzed plan, so the verdict can't wait for the check rule. */
  private static final class JudgeAndIdle extends Rule<LogicalPlan> {
    private final Application application;
    private final DatasetResolver datasets;

    JudgeAndIdle(Application application, SparkSession session) {
      this.application = application;
      this.datasets = application.datasets(session);
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
      if (!(plan instanceof WriteToStream start)) {
        return plan;
      }
      try {
        application.check(start, datasets);
      } catch (ContractViolationException e) {
        throw new StreamStart(start, datasets).undo(e);
      }
      new StreamStart(start, datasets)
          .undo()
          .ifPresent(left -> LoggerFactory.getLogger("com.invaract.Invaract").warn("{}", left));
      return IdleStream.of(start, datasets);
    }
  }
}
