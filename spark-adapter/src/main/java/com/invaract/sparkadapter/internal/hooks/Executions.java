package com.invaract.sparkadapter.internal.hooks;

import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.jspecify.annotations.Nullable;

/** The SQL execution that the calling thread works for. Threads that it starts inherit it. */
public final class Executions {
  private static final ThreadLocal<@Nullable LogicalPlan> DURING_ANALYSIS = new ThreadLocal<>();

  private Executions() {}

  public static Optional<QueryExecution> current(SparkContext context) {
    String id = context.getLocalProperty(SQLExecution.EXECUTION_ID_KEY());
    return id == null
        ? Optional.empty()
        : Optional.ofNullable(SQLExecution.getQueryExecution(Long.parseLong(id)));
  }

  /** The command that is being carried out, which has had its verdict. */
  public static Optional<LogicalPlan> currentCommand(SparkContext context) {
    return Optional.ofNullable(DURING_ANALYSIS.get())
        .or(
            () ->
                current(context)
                    .map(QueryExecution::logical)
                    .map(Executions::firstOfSeveral)
                    .filter(plan -> plan instanceof Command));
  }

  /** Carries out a command that gets no SQL execution of its own. */
  public static <T> T duringAnalysis(LogicalPlan command, Supplier<T> run) {
    LogicalPlan outer = DURING_ANALYSIS.get();
    DURING_ANALYSIS.set(command);
    try {
      return run.get();
    } finally {
      DURING_ANALYSIS.set(outer);
    }
  }

  /** Spark 4 runs the inserts of a multi-insert as one execution. */
  private static LogicalPlan firstOfSeveral(LogicalPlan plan) {
    return plan instanceof Union ? plan.children().head() : plan;
  }
}
