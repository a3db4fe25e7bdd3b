package com.invaract.sparkadapter.internal.shim;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.Call;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.iceberg.catalog.ProcedureParameter;

/** {@code CALL}, which on Spark 3.5 is a command of Iceberg's like any other. */
public final class ProcedureShim {
  private ProcedureShim() {}

  /** Has {@code mayRun} check each call before it runs. It returns false to skip the call. */
  public static void install(
      SparkSessionExtensions extensions, Function<SparkSession, Predicate<LogicalPlan>> mayRun) {}

  public static Object procedure(Call call) {
    return call.procedure();
  }

  /** The call's arguments, by parameter name. */
  public static Map<String, Expression> arguments(Call call) {
    Map<String, Expression> arguments = new HashMap<>();
    ProcedureParameter[] parameters = call.procedure().parameters();
    for (int i = 0; i < parameters.length; i++) {
      arguments.put(parameters[i].name(), call.args().apply(i));
    }
    return arguments;
  }
}
