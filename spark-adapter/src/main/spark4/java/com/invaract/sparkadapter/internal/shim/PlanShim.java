package com.invaract.sparkadapter.internal.shim;

import com.invaract.sparkadapter.internal.Scala;
import java.util.List;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.Between;
import org.apache.spark.sql.catalyst.expressions.CommonExpressionDef;
import org.apache.spark.sql.catalyst.expressions.CommonExpressionRef;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.With;
import org.apache.spark.sql.catalyst.plans.logical.ExecutableDuringAnalysis;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SQLFunctionNode;
import org.apache.spark.sql.catalyst.plans.logical.TableSpec;
import org.apache.spark.sql.catalyst.plans.logical.UnionLoopRef;
import org.apache.spark.sql.catalyst.plans.logical.UpdateEventTimeWatermarkColumn;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.util.SchemaUtils;
import scala.Option;

/** Spark 4's plans, where they differ from Spark 3.5's. */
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
        Option.empty(),
        false);
  }

  /** Whether this node is no {@code Command}, and yet is carried out like one. */
  public static boolean runsDuringAnalysis(LogicalPlan node) {
    return node instanceof ExecutableDuringAnalysis;
  }

  /** Whether the check rule is about to be called again with the same statement. */
  public static boolean willBeCheckedAgain() {
    // EXECUTE IMMEDIATE checks its statement early, this many frames from the check rule at most.
    return CallStackProbe.Frame.EXECUTE_IMMEDIATE.isWithin(40);
  }

  /** Whether this node only marks its child's rows. */
  public static boolean isMarker(LogicalPlan node) {
    return node instanceof SQLFunctionNode || node instanceof UpdateEventTimeWatermarkColumn;
  }

  /** Whether this leaf stands for the earlier rows of the recursive CTE that it is in. */
  public static boolean isRecursion(LogicalPlan leaf) {
    return leaf instanceof UnionLoopRef;
  }

  /** Whether values of this type can compare equal although their text differs. */
  public static boolean isCollated(DataType type) {
    return SchemaUtils.hasNonUTF8BinaryCollation(type);
  }

  /**
   * Expands a shorthand, such as BETWEEN, into Spark 3.5's form. Others are returned as they are.
   */
  public static Expression spelledOut(Expression expression) {
    if (expression instanceof Between between) {
      return spelledOut(between.replacement());
    }
    return expression instanceof With with
        ? inlined(with.child(), Scala.list(with.defs()))
        : expression;
  }

  private static Expression inlined(Expression part, List<CommonExpressionDef> definitions) {
    if (part instanceof CommonExpressionRef reference) {
      return definitions.stream()
          .filter(definition -> definition.id().equals(reference.id()))
          .map(CommonExpressionDef::child)
          .findFirst()
          .orElse(part);
    }
    return part.mapChildren(child -> inlined(child, definitions));
  }

  /** Whether a call of this class is null wherever an argument is. */
  public static Predicate<Expression> strictness(Class<?> function) {
    return Expression::nullIntolerant;
  }
}
