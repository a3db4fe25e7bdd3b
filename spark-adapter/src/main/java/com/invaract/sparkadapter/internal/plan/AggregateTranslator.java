package com.invaract.sparkadapter.internal.plan;

import com.invaract.contract.DataType;
import com.invaract.contract.spi.Types;
import com.invaract.sparkadapter.internal.SparkTypes;
import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import com.invaract.verification.spi.plan.SqlFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.CurrentRow$;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.RangeFrame$;
import org.apache.spark.sql.catalyst.expressions.RankLike;
import org.apache.spark.sql.catalyst.expressions.SpecialFrameBoundary;
import org.apache.spark.sql.catalyst.expressions.SpecifiedWindowFrame;
import org.apache.spark.sql.catalyst.expressions.UnboundedPreceding$;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.WindowSpecDefinition;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.internal.SQLConf;

/** Translates aggregate and window functions. */
final class AggregateTranslator {
  private AggregateTranslator() {}

  static Expr of(Expression call, ExpressionTranslator expressions, ColumnScope scope) {
    List<Expr> steering = new ArrayList<>();
    StringBuilder options = new StringBuilder();
    boolean seesARow = expressions.grouped();
    Expression function = call;
    if (function instanceof WindowExpression window) {
      WindowSpecDefinition spec = window.windowSpec();
      steering.addAll(expressions.all(spec.partitionSpec(), scope));
      steering.addAll(expressions.all(spec.orderSpec(), scope));
      options.append(((Expression) spec.frameSpecification()).sql());
      seesARow =
          spec.frameSpecification() instanceof SpecifiedWindowFrame frame
              && reaches(frame.lower(), -1)
              && reaches(frame.upper(), 1)
              && !mayWrap(frame, spec);
      function = window.windowFunction();
    }
    if (function instanceof AggregateExpression aggregate) {
      options.append(aggregate.isDistinct() ? " distinct" : "");
      if (aggregate.filter().isDefined()) {
        steering.add(expressions.of(aggregate.filter().get(), scope));
        seesARow = false;
      }
      function = aggregate.aggregateFunction();
    }
    SqlFunction routine = FunctionTable.of(function);
    // The children of a rank are its window's sort keys once more.
    List<Expr> arguments =
        function instanceof RankLike ? List.of() : expressions.all(function.children(), scope);
    if (routine.op() == Op.OTHER || routine.op() == Op.PICK || routine.op() == Op.SHIFT) {
      options.append(CallProperties.options(function));
    }
    Set<CallProperty> traits = CallProperties.ofAggregate(function, routine.op(), seesARow);
    DataType type = SparkTypes.of(function.dataType());
    return new Expr.Call(routine, arguments, steering, type, traits, options.toString());
  }

  /** Outside ANSI mode, a key plus its offset can overflow, and then the frame is empty. */
  private static boolean mayWrap(SpecifiedWindowFrame frame, WindowSpecDefinition spec) {
    if (!(frame.frameType() instanceof RangeFrame$)
        || frame.valueBoundary().isEmpty()
        || SQLConf.get().ansiEnabled()) {
      return false;
    }
    DataType key = SparkTypes.of(spec.orderSpec().head().dataType());
    return Types.isIntegral(key) || key instanceof DataType.Decimal;
  }

  /** Whether a frame's end lies at the current row, or beyond it on the given side. */
  private static boolean reaches(Expression end, int side) {
    if (end instanceof SpecialFrameBoundary) {
      return end instanceof CurrentRow$ || (end instanceof UnboundedPreceding$) == (side < 0);
    }
    return end.foldable()
        && end.eval(null) instanceof Number offset
        && offset.doubleValue() * side >= 0;
  }
}
