package com.invaract.sparkadapter.internal;

import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Copies of Spark's nodes, whose constructors differ between versions. */
public final class Trees {
  private Trees() {}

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
