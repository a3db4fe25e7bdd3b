package com.invaract.verification.internal.proof;

import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import java.util.List;

/** Functions that give one of their arguments, skipping nulls. */
final class ChoiceFunctions {
  private ChoiceFunctions() {}

  static Value coalesce(List<Value> arguments) {
    Value value = Value.nothing(arguments.get(0).type());
    for (int i = 0; i < arguments.size(); i++) {
      Value next = arguments.get(i);
      if (!next.nullable() || i == arguments.size() - 1) {
        return value.join(next);
      }
      value = value.join(next.withNullable(false));
    }
    return value;
  }

  static Value extreme(Expr.Call call, List<Value> arguments) {
    Value value = Value.nothing(call.type());
    boolean nullable = true;
    Interval limit = NumberLine.ALL;
    for (Value argument : arguments) {
      value = value.join(argument.withNullable(false));
      nullable &= argument.nullable();
      if (!argument.nullable() && NumberLine.isOrdered(call.type())) {
        Interval own = argument.interval();
        boolean greatest = call.op() == Op.GREATEST;
        limit =
            limit.meet(
                greatest
                    ? new Interval(own.low(), limit.high())
                    : new Interval(limit.low(), own.high()));
      }
    }
    return value.meet(Domain.in(limit)).withNullable(nullable);
  }
}
