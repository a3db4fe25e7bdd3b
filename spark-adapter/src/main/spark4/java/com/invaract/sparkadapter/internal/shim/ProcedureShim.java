package com.invaract.sparkadapter.internal.shim;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.analysis.ResolvedProcedure;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.Call;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.catalog.procedures.BoundProcedure;
import org.apache.spark.sql.connector.catalog.procedures.ProcedureParameter;

/** {@code CALL}, which Spark 4 carries out during analysis. */
public final class ProcedureShim {
  private ProcedureShim() {}

  /** Has {@code mayRun} check each call before it runs. It returns false to skip the call. */
  public static void install(
      SparkSessionExtensions extensions, Function<SparkSession, Predicate<LogicalPlan>> mayRun) {
    extensions.injectPreCBORule(session -> new CallCheckRule(mayRun.apply(session)));
  }

  public static Object procedure(LogicalPlan call) {
    return ((ResolvedProcedure) ((Call) call).procedure()).procedure();
  }

  /** The call's arguments, by parameter name. */
  public static Map<String, Expression> arguments(Call call) {
    Map<String, Expression> arguments = new HashMap<>();
    ProcedureParameter[] parameters = ((BoundProcedure) procedure(call)).parameters();
    for (int i = 0; i < parameters.length; i++) {
      arguments.put(parameters[i].name(), call.args().apply(i));
    }
    return arguments;
  }
}
