package com.invaract.verification.internal.proof;

import com.invaract.contract.DataType;
import com.invaract.contract.spi.Types;
import com.invaract.verification.spi.plan.CallProperty;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Applies a numeric function to an abstract value.
 *
 * @param image an interval that holds the results for all operands in the given one, before any
 *     overflow of the result's type
 */
record NumericMapping(DataType type, Set<CallProperty> traits, UnaryOperator<Interval> image) {
  private static final int MOST_POINTS = 64;

  /** {@code rising} says whether a greater operand never gives a lesser result. */
  Value apply(Value operand, boolean rising) {
    if (operand.domain().isEmpty()) {
      return Value.of(type, operand.nullable(), Domain.NONE, operand.witnesses());
    }
    WitnessValues before = operand.witnesses();
    WitnessValues after =
        before.dropped().withLiterals(points(before.literals()), before.nullLiteral());
    if (rising) {
      after = after.withEnds(end(before.low()), end(before.high()));
    }
    Value value = fitted(image.apply(operand.interval()), operand.nullable(), after);
    Set<Object> listed = operand.domain().values();
    if (listed != null && listed.size() <= MOST_POINTS) {
      Domain each = Domain.NONE;
      for (Object point : listed) {
        each =
            each.join(fitted(image.apply(Interval.at((BigDecimal) point)), false, after).domain());
      }
      value = value.meet(each);
    }
    return value;
  }

  /** The value for these exact results, after an overflow has wrapped, failed or given null. */
  Value fitted(Interval results, boolean nullable, WitnessValues witnesses) {
    Interval range = NumberLine.range(type);
    if (range.contains(results)) {
      return Value.of(type, nullable, Domain.in(results), witnesses);
    }
    boolean fails = traits.contains(CallProperty.FAILS_ON_ERROR);
    boolean wraps =
        !fails && !traits.contains(CallProperty.NULL_ON_ERROR) && Types.isIntegral(type);
    return Value.of(
        type,
        nullable || (!wraps && !fails),
        Domain.in(wraps ? range : range.meet(results)),
        witnesses);
  }

  private Set<Object> points(Set<Object> operands) {
    Set<Object> results = new HashSet<>();
    for (Object operand : operands) {
      Interval result = image.apply(Interval.at((BigDecimal) operand));
      if (result.isPoint()) {
        results.add(NumberLine.point(result.low()));
      }
    }
    return results;
  }

  private @Nullable BigDecimal end(@Nullable BigDecimal operand) {
    Interval result = operand == null ? null : image.apply(Interval.at(operand));
    return result != null && result.isPoint() ? result.low() : null;
  }
}
