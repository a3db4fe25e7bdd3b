package com.invaract.sparkadapter.internal.guard;

import static java.util.stream.Collectors.joining;

import com.invaract.sparkadapter.internal.Scala;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.Block;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeBlock;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprValue;
import org.apache.spark.sql.catalyst.expressions.codegen.GlobalValue;
import org.apache.spark.sql.catalyst.expressions.codegen.LiteralValue;
import org.apache.spark.sql.catalyst.expressions.codegen.VariableValue;

/** Pieces of generated Java. */
final class GeneratedJava {
  /** Of the 255 slots that a method has for parameters, a long or a double takes two. */
  private static final int MOST_PARAMETERS = 100;

  private GeneratedJava() {}

  static Block block(String java) {
    return new CodeBlock(Scala.seq(List.of(java)), Scala.seq(List.of()));
  }

  /**
   * The local variables that an expression reads in whole-stage code. Empty when it reads anything
   * else, or when Spark splits the code into methods by itself.
   */
  static Optional<List<VariableValue>> variables(Expression expression, CodegenContext context) {
    if (context.currentVars() == null
        || context.INPUT_ROW() != null
        || context.subExprEliminationExprs().nonEmpty()) {
      return Optional.empty();
    }
    Set<VariableValue> variables = new LinkedHashSet<>();
    for (Expression leaf : Scala.list(expression.collectLeaves())) {
      if (leaf instanceof BoundReference column) {
        ExprCode input = context.currentVars().apply(column.ordinal());
        if (input == null || input.code().nonEmpty()) {
          return Optional.empty();
        }
        for (ExprValue part : List.of(input.isNull(), input.value())) {
          if (part instanceof VariableValue variable) {
            variables.add(variable);
          } else if (!(part instanceof LiteralValue || part instanceof GlobalValue)) {
            return Optional.empty();
          }
        }
      }
    }
    return variables.size() > MOST_PARAMETERS
        ? Optional.empty()
        : Optional.of(List.copyOf(variables));
  }

  /** Adds a method with this body, and gives the call to it. */
  static String inOwnMethod(String body, List<VariableValue> variables, CodegenContext context) {
    String name = context.freshName("guard");
    String parameters =
        variables.stream()
            .map(each -> CodeGenerator.typeName(each.javaType()) + " " + each.variableName())
            .collect(joining(", "));
    String method =
        context.addNewFunction(
            name, "private void %s(%s) {\n%s\n}".formatted(name, parameters, body), false);
    return method
        + variables.stream().map(VariableValue::variableName).collect(joining(", ", "(", ");"));
  }
}
