package com.invaract.sparkadapter.internal.shim;

import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataType;

/**
 * What Spark 4 has and Spark 3.5 lacks. {@link PlanShim}, {@link ProcedureShim} and {@link
 * VariableShim} describe these methods.
 */
interface VersionShim {
  /** It is named as text, because only the jar for Scala 2.13 has it. */
  String SPARK_4 = "com.invaract.sparkadapter.internal.shim.Spark4Shim";

  VersionShim RUNNING =
      SparkVersionCheck.isAtLeast("4.0")
          ? (VersionShim) SparkReflection.instantiate(SparkReflection.load(SPARK_4))
          : new Spark3Shim();

  boolean runsDuringAnalysis(LogicalPlan node);

  boolean isMarker(LogicalPlan node);

  boolean isRecursion(LogicalPlan leaf);

  boolean isCollated(DataType type);

  Expression spelledOut(Expression expression);

  Predicate<Expression> strictness(Class<?> function);

  void checkCalls(
      SparkSessionExtensions extensions, Function<SparkSession, Predicate<LogicalPlan>> mayRun);

  void beforeResolution(
      SparkSessionExtensions extensions, Function<SparkSession, UnaryOperator<LogicalPlan>> rule);

  Object procedure(LogicalPlan call);

  Map<String, Expression> arguments(LogicalPlan call);

  Optional<String> variableReadBy(Expression expression);

  Map<String, Optional<LogicalPlan>> variablesSetBy(LogicalPlan command);
}
