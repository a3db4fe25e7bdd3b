package com.invaract.verification.spi;

import com.invaract.contract.Constraint;
import com.invaract.contract.DataType;
import com.invaract.verification.internal.proof.Bound;
import com.invaract.verification.internal.proof.ConstraintValues;
import com.invaract.verification.internal.proof.Domain;
import com.invaract.verification.internal.proof.Interval;
import com.invaract.verification.internal.proof.NumberLine;
import com.invaract.verification.internal.proof.TypedConstraint;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The values that a constraint admits, exactly as the prover reads it, for an engine to check rows
 * against. Each value is one that the column's type has: a {@code String}, a {@code Boolean}, a
 * {@code Double} for both floating types, else a {@code BigDecimal}, which counts days for a date
 * and microseconds for a timestamp.
 */
public sealed interface AllowedValues {
  /** These values alone, which may be none. NaN equals itself, and -0.0 is zero. */
  record Among(List<Object> values) implements AllowedValues {}

  /** The values within every end. NaN is greater than all else; text is in code point order. */
  record Within(List<End> ends) implements AllowedValues {}

  /** One end of a range. */
  record End(Object value, boolean isLower, boolean strict) {}

  /** The values with this many code points, bytes or elements, both ends included. */
  record Sized(int min, int max) implements AllowedValues {}

  /** The strings in which this regular expression is found. */
  record Matching(String regex) implements AllowedValues {}

  /** Empty when the constraint means nothing for this type, or is about other fields. */
  static Optional<AllowedValues> of(Constraint constraint, DataType type) {
    TypedConstraint requirement = TypedConstraint.of(constraint, type);
    if (!requirement.readable()) {
      return Optional.empty();
    }
    Domain allowed = requirement.allowed();
    if (allowed.isEmpty()) {
      return Optional.of(new Among(List.of()));
    }
    if (constraint instanceof Constraint.Equals equals) {
      return Optional.of(among(List.of(equals.value()), type));
    }
    if (constraint instanceof Constraint.OneOf oneOf) {
      return Optional.of(among(oneOf.values(), type));
    }
    if (constraint instanceof Constraint.Regex regex) {
      return Optional.of(new Matching(regex.regex()));
    }
    if (constraint instanceof Constraint.Range range) {
      return Optional.of(
          NumberLine.isOrdered(type)
              ? within(allowed.interval(), type)
              : new Within(asWritten(range.bounds())));
    }
    return Optional.of(
        new Sized(allowed.length().low().intValueExact(), allowed.length().high().intValueExact()));
  }

  /** The ends of a range, with each value still as the contract's text. */
  static List<End> asWritten(Constraint.Bounds bounds) {
    return Bound.of(bounds).stream()
        .map(bound -> new End(bound.text(), bound.isLower(), bound.strict()))
        .toList();
  }

  private static AllowedValues among(List<String> texts, DataType type) {
    return new Among(
        texts.stream()
            .flatMap(text -> ConstraintValues.point(text, type).stream())
            .filter(point -> !(point instanceof BigDecimal number) || isOfType(number, type))
            .distinct()
            .map(point -> point instanceof BigDecimal number ? value(number, type) : point)
            .toList());
  }

  private static AllowedValues within(Interval interval, DataType type) {
    Interval all = NumberLine.range(type);
    if (interval.meet(all).isEmpty()) {
      return new Among(List.of());
    }
    List<End> ends = new ArrayList<>();
    if (interval.low().compareTo(all.low()) > 0) {
      ends.add(new End(value(interval.low(), type), true, false));
    }
    if (interval.high().compareTo(all.high()) < 0) {
      ends.add(new End(value(interval.high(), type), false, false));
    }
    return new Within(ends);
  }

  private static boolean isOfType(BigDecimal point, DataType type) {
    return NumberLine.isFloating(type)
        || (point.scale() <= NumberLine.scale(type) && NumberLine.range(type).contains(point));
  }

  private static Object value(BigDecimal point, DataType type) {
    return NumberLine.isFloating(type) ? (Object) NumberLine.toDouble(point) : point;
  }
}
