package com.invaract.sparkadapter.internal.hooks;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.shim.UnresolvedPlans;
import com.invaract.sparkadapter.internal.statement.Statement;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.analysis.ParameterizedQuery;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.InsertIntoDir;
import org.apache.spark.sql.catalyst.plans.logical.InsertIntoStatement;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.catalyst.plans.logical.WithCTE;
import org.apache.spark.sql.catalyst.rules.Rule;

/**
 * Shows Invaract's post-hoc rules each MERGE, UPDATE and DELETE as the job wrote it, on the Sparks
 * that would rewrite it before them. Spark rewrites it in the analyzer's next round instead.
 */
final class StatementHold {
  private StatementHold() {}

  /** Must come before the other post-hoc rules. */
  static void install(
      SparkSessionExtensions extensions, Function<SparkSession, Predicate<LogicalPlan>> mayEvolve) {
    if (UnresolvedPlans.ARE_REWRITTEN_EARLY) {
      UnresolvedPlans.inject(
          extensions,
          session -> plan -> held(plan, statement -> mayEvolve.apply(session).test(statement)));
      extensions.injectResolutionRule(ReleaseForRewrite::new);
      extensions.injectPostHocResolutionRule(session -> new ReleaseOthers());
    }
  }

  private static LogicalPlan held(LogicalPlan plan, Predicate<LogicalPlan> mayEvolve) {
    if (HeldStatement.isNeededBy(plan)) {
      return HeldStatement.around(plan, mayEvolve);
    }
    return plan instanceof HeldStatement || !wrapsStatements(plan)
        ? plan
        : plan.mapChildren(child -> held(child, mayEvolve));
  }

  private static LogicalPlan mapHeld(LogicalPlan plan, Function<HeldStatement, LogicalPlan> map) {
    if (plan instanceof HeldStatement held) {
      return map.apply(held);
    }
    return wrapsStatements(plan) ? plan.mapChildren(child -> mapHeld(child, map)) : plan;
  }

  private static boolean wrapsStatements(LogicalPlan plan) {
    return !(plan instanceof Command) && (Statement.isOne(plan) || wrapsInserts(plan));
  }

  /** An insert is no command until it is resolved, so a multi-insert is told by its shape. */
  private static boolean wrapsInserts(LogicalPlan plan) {
    LogicalPlan inner;
    if (plan instanceof WithCTE with) {
      inner = with.plan();
    } else if (plan instanceof Union || plan instanceof ParameterizedQuery) {
      inner = plan.children().head();
    } else {
      return false;
    }
    return inner instanceof InsertIntoStatement
        || inner instanceof InsertIntoDir
        || inner instanceof HeldStatement
        || (!(plan instanceof Union) && wrapsInserts(inner));
  }

  private static final class ReleaseForRewrite extends Rule<LogicalPlan> {
    private final SparkSession session;

    ReleaseForRewrite(SparkSession session) {
      this.session = session;
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
      LogicalPlan released =
          mapHeld(
              plan,
              held -> held.stage == HeldStatement.Stage.AWAITING_REWRITE ? held.statement : held);
      if (released.fastEquals(plan)) {
        return plan;
      }
      for (Rule<LogicalPlan> rule :
          Scala.list(session.sessionState().analyzer().postHocResolutionRules())) {
        if (rule.getClass().getPackageName().equals(StatementHold.class.getPackageName())) {
          released = rule.apply(released);
        }
      }
      return released;
    }
  }

  /** For a statement that Spark doesn't rewrite after all, or can't resolve. */
  private static final class ReleaseOthers extends Rule<LogicalPlan> {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
      return mapHeld(plan, held -> held.statement);
    }
  }
}
