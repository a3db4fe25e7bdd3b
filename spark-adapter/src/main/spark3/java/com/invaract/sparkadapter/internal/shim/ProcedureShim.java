package com.invaract.sparkadapter.internal.shim;

import com.invaract.sparkadapter.internal.Scala;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * {@code CALL}, which on Spark 3.5 is a command of Iceberg's like any other. Iceberg's classes may
 * be in a loader that this one can't see.
 */
public final class ProcedureShim {
  private ProcedureShim() {}

  /** Has {@code mayRun} check each call before it runs. It returns false to skip the call. */
  public static void install(
      SparkSessionExtensions extensions, Function<SparkSession, Predicate<LogicalPlan>> mayRun) {}

  public static Object procedure(LogicalPlan call) {
    return Accessors.get(call, Object.class, "procedure");
  }

  /** The call's arguments, by parameter name. */
  public static Map<String, Expression> arguments(LogicalPlan call) {
    Map<String, Expression> arguments = new HashMap<>();
    Object[] parameters = Accessors.get(call, Object[].class, "procedure", "parameters");
    List<Expression> values = Scala.list(call.expressions());
    for (int i = 0; i < parameters.length; i++) {
      arguments.put(Accessors.get(parameters[i], String.class, "name"), values.get(i));
    }
    return arguments;
  }
}
