package com.invaract.sparkadapter.internal.hooks;

import com.invaract.enforcement.spi.Settings;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.checkonly.SkipChanges;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.run.Application;
import com.invaract.sparkadapter.internal.shim.PlanKeys;
import com.invaract.sparkadapter.internal.shim.ProcedureShim;
import com.invaract.sparkadapter.internal.statement.Statement;
import com.invaract.sparkadapter.internal.statement.V2RowChanges;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import scala.Function1;
import scala.runtime.BoxedUnit;

/** Puts Invaract's rules into a session's extensions. */
public final class RuleInstaller {
  private RuleInstaller() {}

  public static void install(
      SparkSessionExtensions extensions, Function<SparkSession, Application> application) {
    Function<SparkSession, Predicate<LogicalPlan>> mayRun =
        session -> command -> mayRun(command, application.apply(session), session);
    PipelineRefresh.install(extensions, application);
    StatementHold.install(extensions, mayRun);
    extensions.injectPostHocResolutionRule(session -> new NoteCommands());
    CheckOnlyRules.install(extensions, application);
    GuardRules.install(extensions, application);
    extensions.injectCheckRule(checkRule(application));
    ProcedureShim.install(extensions, mayRun);
  }

  public static Function1<SparkSession, Function1<LogicalPlan, BoxedUnit>> checkRule(
      Function<SparkSession, Application> application) {
    return session -> new CheckRule(application.apply(session), session);
  }

  /** The applications whose check rules a session has, in the order of their installation. */
  public static List<Application> applications(SparkSession session) {
    return Scala.list(session.sessionState().analyzer().extendedCheckRules()).stream()
        .filter(CheckRule.class::isInstance)
        .map(rule -> ((CheckRule) rule).application())
        .toList();
  }

  /** Checks a command that never reaches the check rule. Under checkOnly it may be skipped. */
  private static boolean mayRun(
      LogicalPlan command, Application application, SparkSession session) {
    DatasetResolver datasets = application.datasets(session);
    application.check(command, datasets);
    return !application.settings().is(Settings.Flag.CHECK_ONLY)
        || new SkipChanges(application.standIns(), datasets).insteadOf(command).equals(command);
  }

  /** Sees each command before Spark copies or rewrites it. It changes no plan. */
  private static final class NoteCommands
      extends org.apache.spark.sql.catalyst.rules.Rule<LogicalPlan> {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
      if (Statement.isOne(plan)) {
        for (LogicalPlan command : Statement.commands(plan)) {
          PlanKeys.assign(command);
          V2RowChanges.note(command);
        }
      }
      return plan;
    }
  }
}
