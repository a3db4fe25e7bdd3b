package com.invaract.sparkadapter.internal.hooks;

import java.util.Optional;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;

/** The SQL execution that the calling thread works for. Threads that it starts inherit it. */
public final class Executions {
  private Executions() {}

  public static Optional<QueryExecution> current(SparkContext context) {
    String id = context.getLocalProperty(SQLExecution.EXECUTION_ID_KEY());
    return id == null
        ? Optional.empty()
        : Optional.ofNullable(SQLExecution.getQueryExecution(Long.parseLong(id)));
  }

  /** The command that is being carried out, which has had its verdict. */
  public static Optional<LogicalPlan> currentCommand(SparkContext context) {
    return current(context).map(QueryExecution::logical).filter(plan -> plan instanceof Command);
  }
}
