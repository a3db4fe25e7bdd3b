package com.invaract.sparkadapter.internal.plan;

import com.invaract.contract.DataType;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.SparkTypes;
import com.invaract.sparkadapter.internal.shim.PlanShim;
import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import com.invaract.verification.spi.plan.SqlFunction;
import com.invaract.verification.spi.plan.TextConversion;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.ArrayAggregate;
import org.apache.spark.sql.catalyst.expressions.ArrayTransform;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Exists;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.HigherOrderFunction;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;
import org.apache.spark.sql.catalyst.expressions.OuterReference;
import org.apache.spark.sql.catalyst.expressions.PlanExpression;
import org.apache.spark.sql.catalyst.expressions.ScalarSubquery;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataTypes;

/**
 * Translates expressions: references, subqueries and lambdas here, functions in {@link
 * CallTranslator}.
 */
final class ExpressionTranslator {
  private final OperatorTranslator operators;
  private final CallTranslator calls = new CallTranslator(this);
  private final Deque<ColumnScope> enclosing = new ArrayDeque<>();
  private final Map<Long, Expr> parameters = new HashMap<>();
  private boolean grouped;

  ExpressionTranslator(OperatorTranslator operators) {
    this.operators = operators;
  }

  /** Whether the aggregates being translated are taken over groups, none of which is empty. */
  boolean grouped() {
    return grouped;
  }

  List<Expr> named(List<NamedExpression> named, ColumnScope scope, boolean overGroups) {
    boolean before = grouped;
    grouped = overGroups;
    List<Expr> values = new ArrayList<>(named.size());
    for (NamedExpression expression : named) {
      values.add(of((Expression) expression, scope));
    }
    grouped = before;
    return values;
  }

  List<Expr> all(scala.collection.Iterable<? extends Expression> expressions, ColumnScope scope) {
    List<Expr> values = new ArrayList<>();
    for (var each = expressions.iterator(); each.hasNext(); ) {
      values.add(of(each.next(), scope));
    }
    return values;
  }

  Expr of(Expression expression, ColumnScope scope) {
    if (expression instanceof AttributeReference attribute) {
      int index = scope.indexOf(attribute);
      return index >= 0 ? new Expr.Column(index) : outer(attribute);
    }
    if (expression instanceof Alias alias) {
      return of(alias.child(), scope);
    }
    if (expression instanceof Literal literal) {
      return Literals.of(literal.value(), literal.dataType());
    }
    TextConversion conversion = TextConversions.in(expression);
    if (conversion != null) {
      return conversion.of(of(expression.children().head(), scope));
    }
    if (expression instanceof OuterReference reference) {
      return outer(reference.e());
    }
    if (expression instanceof NamedLambdaVariable variable) {
      return parameters.getOrDefault(variable.exprId().id(), opaque(variable));
    }
    if (expression instanceof SubqueryExpression subquery) {
      Expr.Use use = subquery instanceof Exists ? Expr.Use.EXISTS : Expr.Use.ROWS;
      return new Expr.Subquery(
          subquery instanceof ScalarSubquery ? Expr.Use.SCALAR : use,
          within(scope, subquery.plan()).rel(),
          all(subquery.children(), scope));
    }
    return expression instanceof PlanExpression<?> ? opaque(expression) : call(expression, scope);
  }

  /** A failure to read a subquery's tables is not hidden: the subquery is translated once more. */
  @SuppressWarnings("ReferenceEquality") // An expression that is no shorthand comes back itself.
  private Expr call(Expression call, ColumnScope scope) {
    try {
      Expression meaning = PlanShim.spelledOut(call);
      if (meaning != call) {
        return of(meaning, scope);
      }
      return call instanceof HigherOrderFunction function
          ? higherOrder(function, scope)
          : CarriedValues.note(call, calls.of(call, scope), operators.leaves());
    } catch (Exception cause) {
      return Untranslated.of(call, cause, this, scope);
    }
  }

  /** Whether the variable belongs to a lambda that is being translated. */
  boolean isBound(NamedLambdaVariable variable) {
    return parameters.containsKey(variable.exprId().id());
  }

  /** Translates a plan that may refer to the columns of {@code scope}. */
  ColumnScope within(ColumnScope scope, LogicalPlan plan) {
    enclosing.push(scope);
    try {
      return operators.translate(plan);
    } finally {
      enclosing.pop();
    }
  }

  private Expr outer(NamedExpression column) {
    for (ColumnScope scope : enclosing) {
      int index = scope.indexOf(column);
      if (index >= 0) {
        return new Expr.Outer(scope.slot(index));
      }
    }
    return opaque((Expression) column);
  }

  private Expr higherOrder(HigherOrderFunction function, ColumnScope scope) {
    Expression expression = (Expression) function;
    List<Expr> arguments = all(function.arguments(), scope);
    List<Expr> over = List.copyOf(arguments);
    int outside = parameters.size();
    for (Expression each : Scala.list(function.functions())) {
      LambdaFunction lambda = (LambdaFunction) each;
      List<NamedExpression> variables = Scala.list(lambda.arguments());
      for (int i = 0; i < variables.size(); i++) {
        DataType type = SparkTypes.of(((Expression) variables.get(i)).dataType());
        boolean isIndex = function instanceof ArrayTransform && i == 1;
        parameters.put(
            variables.get(i).exprId().id(),
            new Expr.Parameter(
                outside + i, isIndex ? List.of() : over, function instanceof ArrayTransform, type));
      }
      arguments.add(of(lambda.function(), scope));
      variables.forEach(variable -> parameters.remove(variable.exprId().id()));
    }
    boolean mayGiveNull =
        function instanceof ArrayAggregate || expression.dataType().equals(DataTypes.BooleanType);
    return new Expr.Call(
        FunctionTable.of(expression),
        arguments,
        List.of(),
        SparkTypes.of(expression.dataType()),
        mayGiveNull ? Set.of() : Set.of(CallProperty.NULL_ONLY_FROM_NULL),
        "");
  }

  private static Expr opaque(Expression expression) {
    SqlFunction routine = SqlFunction.named(Op.OPAQUE, expression.nodeName());
    DataType type = SparkTypes.of(expression.dataType());
    return new Expr.Call(routine, List.of(), List.of(), type, Set.of(), "");
  }

  static Expr field(Expr struct, int ordinal, DataType type) {
    return new Expr.Call(
        SqlFunction.of(Op.FIELD),
        List.of(struct),
        List.of(),
        type,
        Set.of(CallProperty.STRICT),
        Integer.toString(ordinal));
  }

  /** Marks a null literal as Spark's own, so that the job is not blamed for writing it. */
  static Expr suppliedByEngine(Expr value) {
    if (value instanceof Expr.Call call && call.is(CallProperty.SUPPLIED_LATER)) {
      List<Expr> analyzed = List.of(suppliedByEngine(call.argument(0)));
      return new Expr.Call(
          call.routine(), analyzed, List.of(), call.type(), call.traits(), call.options());
    }
    return value instanceof Expr.Literal literal && literal.value() == null
        ? Expr.Call.of(Op.NULL, literal.type())
        : value;
  }
}
