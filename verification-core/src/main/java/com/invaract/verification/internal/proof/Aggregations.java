package com.invaract.verification.internal.proof;

import com.invaract.contract.DataType;
import com.invaract.contract.spi.Types;
import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import java.math.BigDecimal;
import java.util.List;

/** Aggregate and window functions. */
final class Aggregations {
  /** Up to here, a bound times any number of rows that can be stored is exact as a double. */
  private static final BigDecimal SMALL = BigDecimal.valueOf(10_000);

  private Aggregations() {}

  static Value apply(Expr.Call call, List<Value> arguments) {
    boolean seesAValue = call.is(CallProperty.SEES_A_ROW) && !Value.anyNullable(arguments);
    Value any = Value.any(call.type(), true, WitnessValues.NONE);
    if (call.op() == Op.COUNT) {
      return any.withNullable(false)
          .meet(Domain.in(Interval.of(seesAValue && !arguments.isEmpty() ? 1 : 0, Long.MAX_VALUE)));
    }
    Value each = arguments.get(0);
    // Which of the values comes out depends on the other rows.
    Value some = each.withWitnesses(each.witnesses().dropped());
    return switch (call.op()) {
      case SHIFT ->
          some.join(arguments.get(arguments.size() - 1).withWitnesses(WitnessValues.NONE));
      case COLLECT -> any.withParts(List.of(some.withNullable(false)));
      case SUM, AVERAGE -> total(call, each, any, seesAValue);
      default ->
          (call.steering().isEmpty() ? each : some).withNullable(false).withNullable(!seesAValue);
    };
  }

  private static Value total(Expr.Call call, Value each, Value any, boolean seesAValue) {
    DataType type = call.type();
    if (!NumberLine.isNumber(type) || !NumberLine.isNumber(each.type())) {
      return any;
    }
    boolean checked = call.is(CallProperty.FAILS_ON_ERROR) || call.is(CallProperty.NULL_ON_ERROR);
    boolean overflowIsNull =
        !NumberLine.isFloating(type)
            && (call.is(CallProperty.NULL_ON_ERROR)
                || (type instanceof DataType.Decimal && !checked));
    Value value = any.withNullable(!seesAValue || overflowIsNull);
    if (each.domain().isEmpty()) {
      return value.meet(Domain.NONE);
    }
    Interval terms = each.interval();
    if ((Types.isIntegral(type) && !checked) || terms.contains(NumberLine.NAN)) {
      return value;
    }
    if (call.op() == Op.AVERAGE && terms.magnitude().compareTo(SMALL) <= 0) {
      return value.meet(Domain.in(Arithmetic.outward(terms, 0)));
    }
    // Terms of one sign give a total of that sign, even where it grows to infinity.
    boolean keepsBound = call.op() == Op.SUM && NumberLine.isExact(each.type());
    if (terms.low().signum() >= 0) {
      BigDecimal least = keepsBound ? terms.low() : BigDecimal.ZERO;
      return value.meet(Domain.in(new Interval(least, NumberLine.INFINITY)));
    }
    if (terms.high().signum() <= 0) {
      BigDecimal most = keepsBound ? terms.high() : BigDecimal.ZERO;
      return value.meet(Domain.in(new Interval(NumberLine.INFINITY.negate(), most)));
    }
    return value;
  }
}
