package com.invaract.sparkadapter.internal.shim;

import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Spark 3.5 has no session variables. */
public final class VariableShim {
  private VariableShim() {}

  public static Optional<String> readBy(Expression expression) {
    return Optional.empty();
  }

  public static Map<String, LogicalPlan> setBy(LogicalPlan command) {
    return Map.of();
  }
}
