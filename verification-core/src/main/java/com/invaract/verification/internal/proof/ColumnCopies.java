package com.invaract.verification.internal.proof;

import com.invaract.contract.DataType;
import com.invaract.contract.spi.Types;
import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Step;
import com.invaract.verification.spi.plan.TextConversion;
import java.util.BitSet;

/** Tells which expressions only pass a column on. Each may also give null, and keeps a null. */
final class ColumnCopies {
  private ColumnCopies() {}

  /** The column of the node's input whose value the expression has; -1 if there is none. */
  static int sameValue(Rel rel, Expr expression) {
    return source(rel, expression, false);
  }

  /** The input column whose distinct values the expression keeps distinct; -1 if there is none. */
  static int oneToOne(Rel rel, Expr expression) {
    return source(rel, expression, true);
  }

  static boolean generates(Step.Project project) {
    return project.values().stream().anyMatch(ColumnCopies::generates);
  }

  static boolean isRange(Expr value) {
    return value instanceof Expr.Call call
        && call.op() == Op.BETWEEN
        && call.is(CallProperty.GENERATES);
  }

  /** Whether an expression that looks the same is sure to give the same value for the same row. */
  static boolean isRepeatable(Expr expression) {
    if (!(expression instanceof Expr.Call call)) {
      return expression instanceof Expr.Column || expression instanceof Expr.Literal;
    }
    return call.op() != Op.OPAQUE
        && !call.is(CallProperty.NON_DETERMINISTIC)
        && !call.is(CallProperty.UNREPEATABLE)
        && !call.is(CallProperty.USER_DEFINED)
        && call.arguments().stream().allMatch(ColumnCopies::isRepeatable);
  }

  /** The input columns that the expression names. */
  static BitSet mentionedBy(Expr expression) {
    BitSet columns = new BitSet();
    if (expression instanceof Expr.Column column) {
      columns.set(column.index());
    }
    expression.children().forEach(child -> columns.or(mentionedBy(child)));
    return columns;
  }

  private static boolean generates(Expr value) {
    return value instanceof Expr.Call call
        && (call.is(CallProperty.GENERATES)
            || call.arguments().stream().anyMatch(ColumnCopies::generates));
  }

  private static int source(Rel rel, Expr expression, boolean mayChange) {
    if (expression instanceof Expr.Column column) {
      return column.index();
    }
    if (!(expression instanceof Expr.Call call) || call.arguments().isEmpty()) {
      return -1;
    }
    Expr operand = call.argument(0);
    boolean passes =
        switch (call.op()) {
          case SAME -> true;
          case STORED_TEXT -> TextConversion.in(call) == TextConversion.EMPTY_TO_NULL;
          case CAST -> keepsValues(call, typeOf(rel, operand), mayChange);
          // Whole numbers that wrap around stay distinct.
          case ADD, SUBTRACT ->
              mayChange && Types.isIntegral(call.type()) && isConstant(call.argument(1));
          default -> false;
        };
    return passes ? source(rel, operand, mayChange) : -1;
  }

  private static boolean isConstant(Expr value) {
    return isRepeatable(value) && mentionedBy(value).isEmpty();
  }

  private static boolean keepsValues(Expr.Call cast, DataType from, boolean mayChange) {
    DataType to = cast.type();
    if (cast.is(CallProperty.UNREPEATABLE)) {
      return false;
    }
    if (cast.is(CallProperty.WIDENS)) {
      return from.equals(to)
          || (NumberLine.isExact(from)
              && (NumberLine.isExact(to) || (mayChange && to.equals(Types.STRING))));
    }
    return Types.isIntegral(from)
        && Types.isIntegral(to)
        && (cast.is(CallProperty.FAILS_ON_ERROR) || cast.is(CallProperty.NULL_ON_ERROR));
  }

  private static DataType typeOf(Rel rel, Expr value) {
    if (value instanceof Expr.Column column) {
      return rel.operand(column.index()).member().type();
    }
    return value instanceof Expr.Call call ? call.type() : DataType.Family.ANY;
  }
}
