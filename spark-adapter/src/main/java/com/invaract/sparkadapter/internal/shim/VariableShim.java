package com.invaract.sparkadapter.internal.shim;

import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Where plans read and set session variables, which Spark 3.5 doesn't have. */
public final class VariableShim {
  private VariableShim() {}

  /** The name of the variable, if the expression is one. */
  public static Optional<String> readBy(Expression expression) {
    return VersionShim.RUNNING.variableReadBy(expression);
  }

  /** For each variable that the command sets, a query of its value; empty if no plan shows it. */
  public static Map<String, Optional<LogicalPlan>> setBy(LogicalPlan command) {
    return VersionShim.RUNNING.variablesSetBy(command);
  }
}
