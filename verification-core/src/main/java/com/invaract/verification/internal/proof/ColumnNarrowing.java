package com.invaract.verification.internal.proof;

import com.invaract.contract.DataType;
import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Narrows the columns of an expression by what a condition shows of the expression. */
record ColumnNarrowing(Evaluator evaluator) {
  private static final Set<Op> TESTS =
      EnumSet.of(Op.EQUAL, Op.NULL_SAFE_EQUAL, Op.LESS, Op.LESS_OR_EQUAL, Op.IN, Op.IS_NULL);

  /** Limits the depth, because each level evaluates all the levels under it again. */
  private static final int DEEPEST = 32;

  /** The rows where the expression lies in the domain or, with {@code orNull}, is null. */
  RowState to(Expr expression, Domain domain, boolean orNull, RowState row) {
    return to(expression, domain, orNull, row, 0);
  }

  private RowState to(Expr expression, Domain domain, boolean orNull, RowState row, int depth) {
    if (!row.isPossible() || depth > DEEPEST) {
      return row;
    }
    Value before = evaluator.value(expression, row);
    Value after = before.meet(domain).withNullable(orNull && before.nullable());
    if (expression instanceof Expr.Column) {
      return row.with(expression, after);
    }
    if (after.isImpossible()) {
      return row.impossible();
    }
    if (!(expression instanceof Expr.Call call) || call.is(CallProperty.ACROSS_ROWS)) {
      return row;
    }
    RowState result = isRepeatable(call) ? row.with(call, after) : row;
    if (call.op() == Op.SAME || (call.op() == Op.COALESCE && call.arguments().size() == 1)) {
      return to(call.argument(0), domain, orNull, result, depth + 1);
    }
    if (call.op() == Op.FIELD) {
      return member(call, after, result);
    }
    if ((call.op() == Op.CAST && !call.is(CallProperty.RESIZES_TEXT)) || call.op() == Op.LENGTH) {
      Value source = evaluator.value(call.argument(0), row);
      Domain inner =
          call.op() == Op.CAST
              ? Casts.sources(after.domain(), source.type(), call.type())
              : after.domain().isEmpty() ? Domain.NONE : Domain.ofLength(after.interval());
      return to(call.argument(0), inner, after.nullable(), result, depth + 1);
    }
    if (call.is(CallProperty.STRICT) && !after.nullable()) {
      for (Expr argument : call.arguments()) {
        result = to(argument, Domain.ANY, false, result, depth + 1);
      }
    }
    return result;
  }

  /** Puts what is now known of a member into its struct, and so on out to the column. */
  private RowState member(Expr.Call field, Value member, RowState row) {
    Expr source = field.argument(0);
    Value struct = evaluator.value(source, row);
    if (struct.type() instanceof DataType.StructOf) {
      List<Value> parts = new ArrayList<>(struct.parts());
      Value part = parts.get(Expr.ordinal(field));
      parts.set(Expr.ordinal(field), member.withNullable(member.nullable() && part.nullable()));
      struct = struct.withParts(parts);
    }
    struct = struct.withNullable(struct.nullable() && member.nullable());
    if (source instanceof Expr.Column) {
      return row.with(source, struct);
    }
    return source instanceof Expr.Call outer && outer.op() == Op.FIELD
        ? member(outer, struct, row)
        : row;
  }

  /** Whether the same expression, written again, has the same value. */
  private static boolean isRepeatable(Expr expression) {
    if (!(expression instanceof Expr.Call call)) {
      return expression instanceof Expr.Column || expression instanceof Expr.Literal;
    }
    return !call.is(CallProperty.NON_DETERMINISTIC)
        && !call.is(CallProperty.UNREPEATABLE)
        && !call.is(CallProperty.USER_DEFINED)
        && !call.is(CallProperty.ACROSS_ROWS)
        && call.op() != Op.OPAQUE
        && call.arguments().stream().allMatch(ColumnNarrowing::isRepeatable);
  }

  /** The one column that a condition compares with constants; -1 for any other condition. */
  int soleColumn(Expr condition, RowState row) {
    if (!(condition instanceof Expr.Call call) || !TESTS.contains(call.op())) {
      return -1;
    }
    int found = -1;
    for (Expr operand : call.arguments()) {
      Expr bare =
          operand instanceof Expr.Call cast
                  && cast.op() == Op.CAST
                  && !cast.is(CallProperty.RESIZES_TEXT)
                  && Casts.isExact(evaluator.value(cast.argument(0), row).type(), cast.type())
              ? cast.argument(0)
              : operand;
      if (bare instanceof Expr.Column column && found < 0) {
        found = column.index();
      } else if (!(bare instanceof Expr.Literal)) {
        return -1;
      }
    }
    boolean orders = call.op() == Op.LESS || call.op() == Op.LESS_OR_EQUAL;
    return found >= 0 && orders && !NumberLine.isOrdered(row.column(found).type()) ? -1 : found;
  }
}
