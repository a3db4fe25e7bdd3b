package com.invaract.sparkadapter.internal.shim;

import com.invaract.sparkadapter.internal.Scala;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.TableSpec;
import org.apache.spark.sql.types.DataType;
import scala.Option;

/** Spark 3.5's plans, where they differ from Spark 4's. */
public final class PlanShim {
  private PlanShim() {}

  public static TableSpec tableSpec(String provider, Option<String> location) {
    return new TableSpec(
        Scala.emptyMap(),
        Option.apply(provider),
        Scala.emptyMap(),
        location,
        Option.empty(),
        Option.empty(),
        false);
  }

  /** Whether this node is no {@code Command}, and yet is carried out like one. */
  public static boolean runsDuringAnalysis(LogicalPlan node) {
    return false;
  }

  /** Whether the check rule is about to be called again with the same statement. */
  public static boolean willBeCheckedAgain() {
    return false;
  }

  /** Whether this node only marks its child's rows. */
  public static boolean isMarker(LogicalPlan node) {
    return false;
  }

  /** Whether this leaf stands for the earlier rows of the recursive CTE that it is in. */
  public static boolean isRecursion(LogicalPlan leaf) {
    return false;
  }

  /** Whether values of this type can compare equal although their text differs. */
  public static boolean isCollated(DataType type) {
    return false;
  }

  /**
   * Expands a shorthand, such as BETWEEN, into Spark 3.5's form. Others are returned as they are.
   */
  public static Expression spelledOut(Expression expression) {
    return expression;
  }

  /** Whether a call of this class is null wherever an argument is. */
  public static Predicate<Expression> strictness(Class<?> function) {
    boolean marked = isNullIntolerant(function);
    return call -> marked;
  }

  /** Java can't name this interface, since Scala nests it in a class called {@code package}. */
  private static boolean isNullIntolerant(Class<?> type) {
    return type.getName().equals("org.apache.spark.sql.catalyst.expressions.package$NullIntolerant")
        || Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
            .anyMatch(PlanShim::isNullIntolerant);
  }
}
