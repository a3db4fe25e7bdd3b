package com.invaract.verification.internal.proof;

import com.invaract.contract.DataType;
import com.invaract.contract.spi.Types;
import com.invaract.verification.spi.plan.CallProperty;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Casts, in each of the modes in which one that fails wraps, gives null or stops the job. */
final class Casts {
  private static final Set<DataType> TIMES =
      Set.of(Types.DATE, Types.TIMESTAMP, Types.TIMESTAMP_NTZ);

  private Casts() {}

  static Value cast(Value value, DataType to, Set<CallProperty> traits) {
    DataType from = value.type();
    if (value.domain().isEmpty()) {
      return Value.of(to, value.nullable(), Domain.NONE, value.witnesses());
    }
    // A variant can hold a null of its own, which a cast turns into SQL's.
    if (from.equals(Types.VARIANT) && !to.equals(Types.VARIANT)) {
      return Value.any(to, true, value.witnesses().dropped());
    }
    boolean resizes = traits.contains(CallProperty.RESIZES_TEXT);
    if (resizes && to.equals(Types.STRING)) {
      boolean nullable = value.nullable() || traits.contains(CallProperty.NULL_ON_ERROR);
      return Value.any(to, nullable, value.witnesses().dropped());
    }
    if (from.equals(to) && (!resizes || to instanceof DataType.Primitive)) {
      return value;
    }
    if (NumberLine.isNumber(from) && NumberLine.isNumber(to)) {
      return number(value, to, traits);
    }
    Value any = Value.any(to, value.nullable(), value.witnesses().dropped());
    if (to.equals(Types.STRING)) {
      return Types.isIntegral(from) ? digits(value, any) : any;
    }
    if (from.equals(Types.BOOLEAN) && NumberLine.isNumber(to)) {
      Domain bit = Domain.of(Set.of(BigDecimal.ZERO, BigDecimal.ONE));
      return number(Value.of(Types.BYTE, value.nullable(), bit, any.witnesses()), to, traits);
    }
    boolean tries = traits.contains(CallProperty.NULL_ON_ERROR);
    if (!(to instanceof DataType.Primitive) && to.getClass() == from.getClass()) {
      return tries ? any.withNullable(true) : parts(value, any, traits);
    }
    boolean neverFails =
        (NumberLine.isNumber(from) && to.equals(Types.BOOLEAN))
            || (from.equals(Types.STRING) && to.equals(Types.BINARY))
            || (!tries && TIMES.contains(from) && TIMES.contains(to))
            || (!tries && Types.isIntegral(from) && to.equals(Types.TIMESTAMP))
            || (from.equals(Types.TIMESTAMP) && (to.equals(Types.LONG) || to.equals(Types.DOUBLE)));
    boolean fails =
        traits.contains(CallProperty.FAILS_ON_ERROR)
            && from.equals(Types.STRING)
            && (NumberLine.isOrdered(to) || to.equals(Types.BOOLEAN));
    return neverFails || fails ? any : any.withNullable(true);
  }

  private static Value parts(Value value, Value any, Set<CallProperty> traits) {
    List<Value> targets = any.parts();
    List<Value> sources = value.parts();
    List<Value> parts = new ArrayList<>();
    for (int i = 0; i < targets.size(); i++) {
      parts.add(cast(sources.get(i), targets.get(i).type(), traits));
    }
    return any.meet(Domain.ofLength(value.domain().length())).withParts(parts);
  }

  private static Value number(Value value, DataType to, Set<CallProperty> traits) {
    DataType from = value.type();
    boolean finite = NumberLine.isFinite(value.interval());
    Value result = new NumericMapping(to, traits, each -> image(each, from, to)).apply(value, true);
    if (NumberLine.isFloating(from) && !NumberLine.isFloating(to)) {
      // NaN and out-of-range values become zero, a limit of the type or null, even if errors fail.
      boolean fits = finite && NumberLine.range(to).contains(image(value.interval(), from, to));
      boolean fails =
          traits.contains(CallProperty.FAILS_ON_ERROR) && (finite || Types.isIntegral(to));
      return fits
          ? result
          : Value.any(to, value.nullable() || !fails, result.witnesses().dropped());
    }
    boolean keepsZeroOut =
        !value.domain().contains(BigDecimal.ZERO)
            && (isExact(from, to) || (NumberLine.isExact(from) && to.equals(Types.DOUBLE)));
    return keepsZeroOut ? result.meet(Domain.without(Set.of(BigDecimal.ZERO))) : result;
  }

  private static Interval image(Interval operands, DataType from, DataType to) {
    return new Interval(image(operands.low(), from, to), image(operands.high(), from, to));
  }

  private static BigDecimal image(BigDecimal point, DataType from, DataType to) {
    if (!NumberLine.isFinite(Interval.at(point))) {
      return point;
    }
    if (to.equals(Types.FLOAT)) {
      return NumberLine.of(Float.parseFloat(point.toString()));
    }
    if (to.equals(Types.DOUBLE)) {
      return NumberLine.of(NumberLine.toDouble(point));
    }
    if (Types.isIntegral(to)) {
      return point.setScale(0, RoundingMode.DOWN);
    }
    BigDecimal digits =
        NumberLine.isFloating(from) ? BigDecimal.valueOf(NumberLine.toDouble(point)) : point;
    return digits.setScale(NumberLine.scale(to), RoundingMode.HALF_UP);
  }

  private static Value digits(Value number, Value any) {
    Set<Object> listed = number.domain().values();
    if (listed != null) {
      return any.meet(Domain.of(spelled(listed)))
          .withWitnesses(
              any.witnesses().withLiterals(spelled(number.witnesses().literals()), false));
    }
    Interval range = number.interval();
    int low = range.low().toBigInteger().toString().length();
    int high = range.high().toBigInteger().toString().length();
    int least = range.contains(BigDecimal.ZERO) ? 1 : Math.min(low, high);
    return any.meet(Domain.ofLength(Interval.of(least, Math.max(low, high))));
  }

  private static Set<Object> spelled(Set<Object> numbers) {
    Set<Object> texts = new HashSet<>();
    numbers.forEach(number -> texts.add(((BigDecimal) number).toBigInteger().toString()));
    return texts;
  }

  /** Whether the cast changes no value and never fails. */
  static boolean isExact(DataType from, DataType to) {
    if (NumberLine.isExact(from) && NumberLine.isExact(to)) {
      return NumberLine.scale(from) <= NumberLine.scale(to)
          && NumberLine.range(to).contains(NumberLine.range(from));
    }
    return from.equals(to)
        || (to.equals(Types.DOUBLE)
            && (from.equals(Types.FLOAT) || (Types.isIntegral(from) && !from.equals(Types.LONG))));
  }

  /** The values whose cast lies in {@code results} or is null. */
  static Domain sources(Domain results, DataType from, DataType to) {
    if (!isExact(from, to)) {
      return Domain.ANY;
    }
    if (!NumberLine.isExact(from) || results.isEmpty()) {
      return results;
    }
    Interval within = results.interval().meet(NumberLine.range(from));
    return results.meet(
        Domain.in(
            NumberLine.above(within.low(), false, from)
                .meet(NumberLine.below(within.high(), false, from))));
  }
}
