package com.invaract.verification.internal.proof;

import com.invaract.contract.DataType;
import com.invaract.contract.spi.Types;
import com.invaract.verification.spi.plan.Op;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** One binary operation on intervals. Exact types give exact results, which may overflow. */
record IntervalOperation(Op op, DataType type) {
  static boolean divides(Op op) {
    return op == Op.DIVIDE || op == Op.QUOTIENT || op == Op.REMAINDER || op == Op.MODULO;
  }

  static Interval withoutZeroAtEnds(Value divisor) {
    Interval interval = divisor.interval();
    if (interval.low().signum() == 0) {
      return interval.meet(NumberLine.above(BigDecimal.ZERO, true, divisor.type()));
    }
    return interval.high().signum() == 0
        ? interval.meet(NumberLine.below(BigDecimal.ZERO, true, divisor.type()))
        : interval;
  }

  static Interval negated(Interval operands) {
    return keepingNaN(operands, each -> new Interval(each.high().negate(), each.low().negate()));
  }

  static Interval absolute(Interval operands) {
    return keepingNaN(operands, IntervalOperation::magnitudes);
  }

  private static Interval magnitudes(Interval numbers) {
    BigDecimal least = numbers.low().abs().min(numbers.high().abs());
    return new Interval(
        numbers.contains(BigDecimal.ZERO) ? BigDecimal.ZERO : least, numbers.magnitude());
  }

  Interval apply(Interval left, Interval right) {
    if (op == Op.REMAINDER || op == Op.MODULO) {
      return NumberLine.isFloating(type) ? NumberLine.ALL : remainder(left, right);
    }
    if (divides(op) && right.contains(BigDecimal.ZERO)) {
      return NumberLine.ALL;
    }
    if (NumberLine.isFloating(type)) {
      return keepingNaN(left, first -> keepingNaN(right, second -> floating(first, second)));
    }
    return corners(left, right, this::exact);
  }

  private Interval remainder(Interval left, Interval right) {
    if (op == Op.REMAINDER && left.isPoint() && right.isPoint()) {
      return Arithmetic.outward(
          Interval.at(left.low().remainder(right.low())), NumberLine.scale(type));
    }
    BigDecimal most =
        Types.isIntegral(type) ? right.magnitude().subtract(BigDecimal.ONE) : right.magnitude();
    boolean lifts = op == Op.MODULO && left.low().signum() < 0;
    BigDecimal low =
        left.low().signum() >= 0 || (lifts && right.low().signum() > 0)
            ? BigDecimal.ZERO
            : most.negate();
    BigDecimal high = lifts ? most : most.min(left.high().max(BigDecimal.ZERO));
    return Arithmetic.outward(new Interval(low, high), NumberLine.scale(type));
  }

  private Interval exact(BigDecimal first, BigDecimal second) {
    int scale = NumberLine.scale(type);
    return switch (op) {
      case ADD -> Arithmetic.outward(Interval.at(first.add(second)), scale);
      case SUBTRACT -> Arithmetic.outward(Interval.at(first.subtract(second)), scale);
      case MULTIPLY -> Arithmetic.outward(Interval.at(first.multiply(second)), scale);
      case QUOTIENT -> Interval.at(first.divide(second, 0, RoundingMode.DOWN));
      default ->
          new Interval(
              first.divide(second, scale, RoundingMode.FLOOR),
              first.divide(second, scale, RoundingMode.CEILING));
    };
  }

  private Interval floating(Interval left, Interval right) {
    boolean zeroTimesInfinity =
        op == Op.MULTIPLY
            && ((left.contains(BigDecimal.ZERO) && !NumberLine.isFinite(right))
                || (right.contains(BigDecimal.ZERO) && !NumberLine.isFinite(left)));
    if (zeroTimesInfinity) {
      return NumberLine.ALL;
    }
    Interval results = corners(left, right, this::rounded);
    // If a corner is NaN, the other corners no longer bound the results.
    return results.contains(NumberLine.NAN) ? NumberLine.ALL : results;
  }

  /** One operation on floats gives the same whether or not it is rounded through a double. */
  private Interval rounded(BigDecimal left, BigDecimal right) {
    double first = NumberLine.toDouble(left);
    double second = NumberLine.toDouble(right);
    double result =
        switch (op) {
          case ADD -> first + second;
          case SUBTRACT -> first - second;
          case MULTIPLY -> first * second;
          default -> first / second;
        };
    return Interval.at(NumberLine.of(type.equals(Types.FLOAT) ? (float) result : result));
  }

  private static Interval corners(
      Interval left, Interval right, BiFunction<BigDecimal, BigDecimal, Interval> corner) {
    return corner
        .apply(left.low(), right.low())
        .hull(corner.apply(left.low(), right.high()))
        .hull(corner.apply(left.high(), right.low()))
        .hull(corner.apply(left.high(), right.high()));
  }

  private static Interval keepingNaN(Interval operands, UnaryOperator<Interval> onNumbers) {
    if (!operands.contains(NumberLine.NAN)) {
      return onNumbers.apply(operands);
    }
    Interval nan = Interval.at(NumberLine.NAN);
    return operands.isPoint() ? nan : onNumbers.apply(operands.meet(NumberLine.NOT_NAN)).hull(nan);
  }
}
