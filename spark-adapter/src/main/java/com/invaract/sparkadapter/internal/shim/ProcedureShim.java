package com.invaract.sparkadapter.internal.shim;

import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** {@code CALL}, which is Iceberg's command on Spark 3.5, and runs during analysis on Spark 4. */
public final class ProcedureShim {
  private ProcedureShim() {}

  /** Has {@code mayRun} check each call before it runs. It returns false to skip the call. */
  public static void install(
      SparkSessionExtensions extensions, Function<SparkSession, Predicate<LogicalPlan>> mayRun) {
    VersionShim.RUNNING.checkCalls(extensions, mayRun);
  }

  public static Object procedure(LogicalPlan call) {
    return VersionShim.RUNNING.procedure(call);
  }

  /** The call's arguments, by parameter name. */
  public static Map<String, Expression> arguments(LogicalPlan call) {
    return VersionShim.RUNNING.arguments(call);
  }
}
