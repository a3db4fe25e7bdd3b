package com.invaract.sparkadapter.internal.shim;

import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Copies of Spark's nodes, whose constructors differ between versions. */
public final class TreeNodes {
  private TreeNodes() {}

  /** Replaces each part for which {@code replacements} has an entry. */
  public static Expression replaced(Expression whole, Map<Expression, Expression> replacements) {
    Expression replacement = replacements.get(whole);
    return replacement != null
        ? replacement
        : whole.mapChildren(part -> replaced(part, replacements));
  }

  /**
   * The node with one of its constructor's arguments replaced. It fails if there is no such
   * argument.
   */
  @SuppressWarnings(
      "ReferenceEquality") // Equal plans or expressions may stand in different places.
  public static LogicalPlan with(LogicalPlan node, Object argument, Object replacement) {
    Object[] arguments =
        IntStream.range(0, node.productArity()).mapToObj(node::productElement).toArray();
    for (int i = 0; i < arguments.length; i++) {
      if (arguments[i] == argument) {
        arguments[i] = replacement;
        return node.makeCopy(arguments);
      }
    }
    throw new IllegalStateException(node.nodeName() + " doesn't hold what is to be replaced");
  }
}
