package com.invaract.sparkadapter.internal.shim;

import java.util.Collections;
import java.util.Iterator;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.ResolvedProcedure;
import org.apache.spark.sql.catalyst.plans.logical.Call;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.connector.catalog.procedures.BoundProcedure;
import org.apache.spark.sql.connector.catalog.procedures.ProcedureParameter;
import org.apache.spark.sql.connector.read.Scan;

/**
 * Spark runs a {@code CALL} as soon as it is resolved, ahead of every injected analyzer rule. It
 * first has the optimizer fold the arguments, so this rule checks the call there, as it will run.
 */
final class CallCheckRule extends Rule<LogicalPlan> {
  private final Predicate<LogicalPlan> mayRun;

  CallCheckRule(Predicate<LogicalPlan> mayRun) {
    this.mayRun = mayRun;
  }

  /** The comma keeps it out of any list in {@code spark.sql.optimizer.excludedRules}. */
  @Override
  public String ruleName() {
    return "Invaract, which checks a CALL";
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    if (!(plan instanceof Call call
        && call.execute()
        && call.procedure() instanceof ResolvedProcedure name
        && name.procedure() instanceof BoundProcedure procedure)) {
      return plan;
    }
    // Where Invaract is installed twice, the other rule has already wrapped the procedure.
    Call given = procedure instanceof Passed earlier ? earlier.given() : call;
    boolean skipped = !mayRun.test(given);
    return TreeNodes.with(
        call, name, TreeNodes.with(name, procedure, new Passed(given, procedure, skipped)));
  }

  private record Passed(Call given, BoundProcedure procedure, boolean skipped)
      implements BoundProcedure {
    @Override
    public Iterator<Scan> call(InternalRow input) {
      return skipped
          ? Collections.emptyIterator()
          : SqlExecutions.duringAnalysis(given, () -> procedure.call(input));
    }

    @Override
    public String name() {
      return procedure.name();
    }

    @Override
    public ProcedureParameter[] parameters() {
      return procedure.parameters();
    }

    @Override
    public boolean isDeterministic() {
      return procedure.isDeterministic();
    }
  }
}
