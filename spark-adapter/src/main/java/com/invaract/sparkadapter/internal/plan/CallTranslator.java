package com.invaract.sparkadapter.internal.plan;

import com.invaract.contract.DataType;
import com.invaract.contract.spi.Types;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.SparkTypes;
import com.invaract.sparkadapter.internal.shim.PlanShim;
import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import com.invaract.verification.spi.plan.SqlFunction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.AtLeastNNonNulls;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.BinaryOperator;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetArrayStructFields;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Greatest;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Least;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NullIf;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.Rand;
import org.apache.spark.sql.catalyst.expressions.Randn;
import org.apache.spark.sql.catalyst.expressions.ScalaUDF;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.String2TrimExpression;
import org.apache.spark.sql.catalyst.expressions.UpdateFields;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;

/** Translates function calls, bringing the many spellings of one meaning into one form. */
final class CallTranslator {
  private static final SqlFunction SORT_KEY = SqlFunction.named(Op.OTHER, "order");

  private final ExpressionTranslator expressions;

  CallTranslator(ExpressionTranslator expressions) {
    this.expressions = expressions;
  }

  Expr of(Expression call, ColumnScope scope) {
    if (call instanceof And || call instanceof Or) {
      return connective(call, scope);
    }
    if (call instanceof Cast cast && cast.child() instanceof Literal literal) {
      Optional<Expr> constant = Conversions.folded(cast, literal);
      if (constant.isPresent()) {
        return constant.get();
      }
    }
    if (call instanceof AggregateExpression || call instanceof WindowExpression) {
      return AggregateTranslator.of(call, expressions, scope);
    }
    if (call instanceof UpdateFields update) {
      return updateFields(update, scope);
    }
    if (call instanceof SortOrder order) {
      String options = order.direction().sql() + " " + order.nullOrdering().sql();
      List<Expr> key = List.of(expressions.of(order.child(), scope));
      return new Expr.Call(
          SORT_KEY, key, List.of(), Types.VOID, Set.of(CallProperty.SORT_KEY), options);
    }
    // The seed of rand() is drawn anew for each plan.
    List<Expr> arguments =
        call instanceof Rand || call instanceof Randn
            ? new ArrayList<>()
            : expressions.all(call.children(), scope);
    DataType type = SparkTypes.of(call.dataType());
    if (call instanceof IsNotNull) {
      return Expr.not(Expr.Call.of(Op.IS_NULL, type, arguments.get(0)));
    }
    if (call instanceof GetStructField field) {
      return ExpressionTranslator.field(arguments.get(0), field.ordinal(), type);
    }
    if (call instanceof GetArrayStructFields field) {
      return ExpressionTranslator.field(arguments.get(0), field.ordinal(), type);
    }
    if (call instanceof AtLeastNNonNulls dropna && dropna.n() == arguments.size()) {
      return allPresent(arguments);
    }
    arrange(call, arguments, type);
    SqlFunction routine = FunctionTable.of(call);
    if (routine.op() != Op.OTHER && comparesCollated(call)) {
      routine = SqlFunction.named(Op.OTHER, "collated " + call.prettyName());
    }
    String options = routine.op() == Op.OTHER ? CallProperties.options(call) : "";
    return new Expr.Call(
        routine, arguments, List.of(), type, CallProperties.of(call, routine.op()), options);
  }

  /** Under a collation, {@code c = 'a'} no longer tells what the text of {@code c} is. */
  private static boolean comparesCollated(Expression call) {
    return (call instanceof org.apache.spark.sql.catalyst.expressions.Predicate
            || call instanceof Greatest
            || call instanceof Least
            || call instanceof String2TrimExpression)
        && !(call instanceof IsNull)
        && Scala.list(call.children()).stream()
            .anyMatch(child -> PlanShim.isCollated(child.dataType()));
  }

  /** Puts the arguments in the order that the call's {@link Op} takes. */
  private static void arrange(Expression call, List<Expr> arguments, DataType type) {
    if (call instanceof GreaterThan || call instanceof GreaterThanOrEqual) {
      Collections.reverse(arguments);
    } else if (call instanceof BinaryComparison test && Conversions.castsBothAlike(test)) {
      arguments.replaceAll(Conversions::asTheJobs);
    } else if (call instanceof CaseWhen when && when.elseValue().isEmpty()) {
      arguments.add(Expr.Call.of(Op.NULL, type));
    } else if (call instanceof If test && test.falseValue() instanceof ScalaUDF) {
      arguments.set(1, ExpressionTranslator.suppliedByEngine(arguments.get(1)));
    } else if (call instanceof NullIf
        && arguments.get(0) instanceof Expr.Call test
        && test.op() == Op.CASE) {
      Expr absent = Expr.Call.of(Op.NULL, type);
      arguments.set(0, Expr.Call.of(Op.CASE, type, test.argument(0), absent, test.argument(2)));
    } else if (call instanceof CreateNamedStruct) {
      for (int i = 0; i < arguments.size(); i++) {
        arguments.remove(i);
      }
    }
  }

  /** Flattens a chain of AND or of OR into one call, without recursion. */
  private Expr connective(Expression root, ColumnScope scope) {
    List<Expr> terms = new ArrayList<>();
    Deque<Expression> pending = new ArrayDeque<>();
    pending.push(root);
    while (!pending.isEmpty()) {
      Expression next = PlanShim.spelledOut(pending.pop());
      if (next.getClass() == root.getClass()) {
        pending.push(((BinaryOperator) next).right());
        pending.push(((BinaryOperator) next).left());
      } else {
        terms.add(expressions.of(next, scope));
      }
    }
    SqlFunction routine = SqlFunction.of(root instanceof And ? Op.AND : Op.OR);
    return new Expr.Call(routine, terms, List.of(), Types.BOOLEAN, Set.of(), "");
  }

  private static Expr allPresent(List<Expr> values) {
    List<Expr> terms = new ArrayList<>();
    for (Expr value : values) {
      terms.add(Expr.not(Expr.Call.of(Op.IS_NULL, Types.BOOLEAN, value)));
      terms.add(Expr.not(Expr.Call.of(Op.IS_NAN, Types.BOOLEAN, value)));
    }
    return Expr.and(terms);
  }

  /**
   * Spark's own expansion repeats the struct for each member, so a chain would grow exponentially.
   */
  @SuppressWarnings("ReferenceEquality") // A member that is kept is read from this very struct.
  private Expr updateFields(UpdateFields update, ColumnScope scope) {
    List<Expr> arguments = new ArrayList<>(List.of(expressions.of(update.structExpr(), scope)));
    StringJoiner sources = new StringJoiner(" ");
    for (Expression member : Scala.list(update.newExprs())) {
      if (member instanceof GetStructField kept && kept.child() == update.structExpr()) {
        sources.add(Integer.toString(kept.ordinal()));
      } else {
        sources.add(Integer.toString(-arguments.size()));
        arguments.add(expressions.of(member, scope));
      }
    }
    DataType type = SparkTypes.of(update.dataType());
    return new Expr.Call(
        SqlFunction.of(Op.UPDATE_FIELDS), arguments, List.of(), type, Set.of(), sources.toString());
  }
}
