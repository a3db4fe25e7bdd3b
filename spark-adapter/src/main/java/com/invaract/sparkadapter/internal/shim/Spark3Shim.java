package com.invaract.sparkadapter.internal.shim;

import com.invaract.sparkadapter.internal.Scala;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataType;

/** Spark 3.5 has no variables, collations or recursion, and its {@code CALL} is Iceberg's own. */
final class Spark3Shim implements VersionShim {
  @Override
  public boolean runsDuringAnalysis(LogicalPlan node) {
    return false;
  }

  @Override
  public boolean isMarker(LogicalPlan node) {
    return false;
  }

  @Override
  public boolean isRecursion(LogicalPlan leaf) {
    return false;
  }

  @Override
  public boolean isCollated(DataType type) {
    return false;
  }

  @Override
  public Expression spelledOut(Expression expression) {
    return expression;
  }

  @Override
  public Predicate<Expression> strictness(Class<?> function) {
    boolean marked = isNullIntolerant(function);
    return call -> marked;
  }

  /** Java can't name this interface, since Scala nests it in a class called {@code package}. */
  private static boolean isNullIntolerant(Class<?> type) {
    return type.getName().equals("org.apache.spark.sql.catalyst.expressions.package$NullIntolerant")
        || Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
            .anyMatch(Spark3Shim::isNullIntolerant);
  }

  /** A call is a command like any other here, so the check rule sees it. */
  @Override
  public void checkCalls(
      SparkSessionExtensions extensions, Function<SparkSession, Predicate<LogicalPlan>> mayRun) {}

  @Override
  public void beforeResolution(
      SparkSessionExtensions extensions, Function<SparkSession, UnaryOperator<LogicalPlan>> rule) {
    UnresolvedPlans.afterParsing(extensions, rule);
  }

  @Override
  public Object procedure(LogicalPlan call) {
    return Accessors.get(call, Object.class, "procedure");
  }

  @Override
  public Map<String, Expression> arguments(LogicalPlan call) {
    Map<String, Expression> arguments = new HashMap<>();
    List<Expression> values = Scala.list(call.expressions());
    Object[] parameters = Accessors.get(procedure(call), Object[].class, "parameters");
    for (int i = 0; i < parameters.length; i++) {
      arguments.put(Accessors.get(parameters[i], String.class, "name"), values.get(i));
    }
    return arguments;
  }

  @Override
  public Optional<String> variableReadBy(Expression expression) {
    return Optional.empty();
  }

  @Override
  public Map<String, Optional<LogicalPlan>> variablesSetBy(LogicalPlan command) {
    return Map.of();
  }
}
