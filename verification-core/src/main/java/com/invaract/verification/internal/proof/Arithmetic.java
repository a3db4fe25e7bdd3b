package com.invaract.verification.internal.proof;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.DataType;
import com.invaract.contract.spi.Types;
import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Arithmetic on abstract values, including overflow, NaN and division by zero. */
final class Arithmetic {
  private static final int MOST_PLACES = 38;

  private Arithmetic() {}

  static Value binary(Expr.Call call, Value left, Value right) {
    DataType type = call.type();
    if (!NumberLine.isNumber(type)
        || !NumberLine.isNumber(left.type())
        || !NumberLine.isNumber(right.type())
        || (call.op() == Op.QUOTIENT && !Types.isIntegral(left.type()))) {
      boolean adds = call.op() == Op.ADD || call.op() == Op.SUBTRACT;
      boolean safe = adds && !call.is(CallProperty.NULL_ON_ERROR);
      return Value.any(type, !safe || left.nullable() || right.nullable(), WitnessValues.NONE);
    }
    boolean divides = IntervalOperation.divides(call.op());
    boolean nullable =
        left.nullable()
            || right.nullable()
            || (divides
                && right.domain().contains(BigDecimal.ZERO)
                && !call.is(CallProperty.FAILS_ON_ERROR));
    Interval operands = divides ? IntervalOperation.withoutZeroAtEnds(right) : right.interval();
    if (left.domain().isEmpty() || right.domain().isEmpty() || operands.isEmpty()) {
      return Value.of(type, nullable, Domain.NONE, WitnessValues.NONE);
    }
    IntervalOperation operation = new IntervalOperation(call.op(), type);
    Value value;
    if (operands.isPoint()) {
      value = mapped(call, left, each -> operation.apply(each, operands));
    } else if (left.interval().isPoint() && !divides) {
      value = mapped(call, right, each -> operation.apply(left.interval(), each));
    } else {
      value =
          new NumericMapping(type, call.traits(), UnaryOperator.identity())
              .fitted(operation.apply(left.interval(), operands), false, WitnessValues.NONE);
    }
    value = value.withNullable(nullable || value.nullable());
    return value.withWitnesses(ends(call.op(), operation, left, right, value.witnesses()));
  }

  private static Value mapped(Expr.Call call, Value operand, UnaryOperator<Interval> image) {
    return new NumericMapping(call.type(), call.traits(), image).apply(operand, false);
  }

  /** Carries the ends of declared ranges through an operation whose operands are independent. */
  private static WitnessValues ends(
      Op op, IntervalOperation operation, Value left, Value right, WitnessValues rest) {
    boolean monotone =
        op == Op.ADD
            || op == Op.SUBTRACT
            || op == Op.MULTIPLY
            || (op == Op.DIVIDE && !right.interval().contains(BigDecimal.ZERO));
    if (!monotone
        || !(left.witnesses().hasEnds() || right.witnesses().hasEnds())
        || left.witnesses().sharesRoot(right.witnesses())) {
      return rest;
    }
    Interval reached = null;
    for (BigDecimal first : reachedBy(left)) {
      for (BigDecimal second : reachedBy(right)) {
        Interval result = operation.apply(Interval.at(first), Interval.at(second));
        if (NumberLine.isFinite(result)) {
          reached = reached == null ? result : reached.hull(result);
        }
      }
    }
    if (reached == null) {
      return rest;
    }
    // An end is kept only if no other values of the operands give a result beyond it.
    Interval all = operation.apply(spanOf(left), spanOf(right));
    return rest.withEnds(
        reached.low().compareTo(all.low()) <= 0 ? reached.low() : null,
        reached.high().compareTo(all.high()) >= 0 ? reached.high() : null);
  }

  private static List<BigDecimal> reachedBy(Value operand) {
    List<BigDecimal> ends = new ArrayList<>();
    WitnessValues witnesses = operand.witnesses();
    if (operand.interval().isPoint()) {
      ends.add(operand.interval().low());
    }
    Stream.of(witnesses.low(), witnesses.high()).filter(Objects::nonNull).forEach(ends::add);
    return ends;
  }

  private static Interval spanOf(Value operand) {
    return new Interval(
        requireNonNullElse(operand.witnesses().low(), operand.interval().low()),
        requireNonNullElse(operand.witnesses().high(), operand.interval().high()));
  }

  static Value unary(Expr.Call call, List<Value> arguments) {
    Value operand = arguments.get(0);
    DataType type = call.type();
    if (!NumberLine.isNumber(type) || !NumberLine.isNumber(operand.type())) {
      return Value.any(type, Value.anyNullable(arguments), WitnessValues.NONE);
    }
    if (call.op() == Op.NEGATE || call.op() == Op.ABS) {
      boolean negates = call.op() == Op.NEGATE;
      Value value =
          mapped(call, operand, negates ? IntervalOperation::negated : IntervalOperation::absolute);
      WitnessValues before = operand.witnesses();
      BigDecimal low = before.high() == null ? null : before.high().negate();
      BigDecimal high = before.low() == null ? null : before.low().negate();
      return negates ? value.withWitnesses(value.witnesses().withEnds(low, high)) : value;
    }
    int places = 0;
    if (call.op() == Op.ROUND) {
      Object given = arguments.get(1).domain().only();
      places = given instanceof BigDecimal number ? number.intValue() : -1;
    }
    boolean saturates = NumberLine.isFloating(operand.type()) && !NumberLine.isFloating(type);
    boolean nullable = Value.anyNullable(arguments);
    if (places < 0
        || places > MOST_PLACES
        || (saturates && !Interval.of(-(1L << 62), 1L << 62).contains(operand.interval()))) {
      return Value.any(type, nullable || type instanceof DataType.Decimal, WitnessValues.NONE);
    }
    int scale = places;
    UnaryOperator<BigDecimal> round = point -> rounded(point, call.op(), scale, type);
    UnaryOperator<Interval> image =
        each -> new Interval(round.apply(each.low()), round.apply(each.high()));
    Value value = new NumericMapping(type, Set.of(), image).apply(operand, true);
    return value.withNullable(nullable || value.nullable());
  }

  private static BigDecimal rounded(BigDecimal point, Op op, int scale, DataType type) {
    if (op != Op.ROUND) {
      return point.setScale(0, op == Op.FLOOR ? RoundingMode.FLOOR : RoundingMode.CEILING);
    }
    if (!NumberLine.isFloating(type)) {
      return point.setScale(Math.min(scale, NumberLine.scale(type)), RoundingMode.HALF_UP);
    }
    if (!NumberLine.isFinite(Interval.at(point))) {
      return point;
    }
    BigDecimal digits =
        BigDecimal.valueOf(NumberLine.toDouble(point)).setScale(scale, RoundingMode.HALF_UP);
    return NumberLine.of(type.equals(Types.FLOAT) ? digits.floatValue() : digits.doubleValue());
  }

  /** The least interval around this one whose ends have that many decimal places. */
  static Interval outward(Interval interval, int scale) {
    return new Interval(
        interval.low().setScale(scale, RoundingMode.FLOOR),
        interval.high().setScale(scale, RoundingMode.CEILING));
  }
}
