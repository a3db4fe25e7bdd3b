package com.invaract.sparkadapter.internal.plan;

import com.invaract.contract.DataType;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.SparkTypes;
import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import com.invaract.verification.spi.plan.SqlFunction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;
import org.apache.spark.sql.catalyst.expressions.PlanExpression;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An expression that can't be translated, such as one whose parts refuse to tell their type. It is
 * an unknown function of every column, subquery, variable and literal in it.
 */
final class Untranslated {
  static final SqlFunction ROUTINE = new SqlFunction(Op.OTHER, "untranslated", Set.of(), null);
  private static final Logger LOG = LoggerFactory.getLogger(Untranslated.class);

  private Untranslated() {}

  static Expr of(
      Expression root, Exception cause, ExpressionTranslator expressions, ColumnScope scope) {
    // Only the cause's class: its message may quote a literal.
    LOG.debug("{} counts as unknown after {}", root.nodeName(), cause.getClass().getName());
    List<Expr> inputs = new ArrayList<>();
    StringBuilder shape = new StringBuilder(root.nodeName());
    Set<CallProperty> traits = traitsOf(root);
    Deque<Expression> pending = new ArrayDeque<>(Scala.list(root.children()));
    while (!pending.isEmpty()) {
      Expression part = pending.pop();
      if (isInput(part, expressions)) {
        inputs.add(expressions.of(part, scope));
      } else {
        shape.append(' ').append(part.nodeName());
        traits.addAll(traitsOf(part));
        Scala.list(part.children()).forEach(pending::push);
      }
    }
    return new Expr.Call(ROUTINE, inputs, List.of(), typeOf(root), traits, shape.toString());
  }

  private static boolean isInput(Expression part, ExpressionTranslator expressions) {
    return part instanceof NamedLambdaVariable variable
        ? expressions.isBound(variable)
        : part instanceof PlanExpression<?> || part.children().isEmpty();
  }

  private static Set<CallProperty> traitsOf(Expression part) {
    Set<CallProperty> traits = CallProperties.origin(part);
    traits.add(CallProperty.UNREPEATABLE);
    if (part instanceof AggregateExpression || part instanceof WindowExpression) {
      traits.add(CallProperty.ACROSS_ROWS);
    }
    return traits;
  }

  private static DataType typeOf(Expression expression) {
    try {
      return SparkTypes.of(expression.dataType());
    } catch (Exception hasNoType) {
      return DataType.Family.ANY;
    }
  }
}
