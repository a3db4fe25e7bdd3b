package com.invaract.verification.internal.proof;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.Constraint;
import com.invaract.contract.DataType;
import com.invaract.contract.spi.Types;
import com.invaract.contract.spi.regex.MatchOutcome;
import com.invaract.contract.spi.regex.SafePattern;
import com.invaract.verification.DataQuality.Verdict;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * One constraint, read in the type of its column.
 *
 * @param allowed holds every value that meets it
 * @param exact whether {@code allowed} holds no other
 * @param test whether one value meets it
 */
public record TypedConstraint(
    Constraint constraint,
    Domain allowed,
    boolean exact,
    Predicate<Object> test,
    boolean readable) {
  private static final String PATTERN = "pattern(";

  public static TypedConstraint of(Constraint constraint, DataType type) {
    if (constraint instanceof Constraint.Equals equals) {
      return oneOf(constraint, List.of(equals.value()), type);
    }
    if (constraint instanceof Constraint.OneOf oneOf) {
      return oneOf(constraint, oneOf.values(), type);
    }
    if (constraint instanceof Constraint.Range range) {
      return range(range, type);
    }
    if (constraint instanceof Constraint.Length length && hasLength(type)) {
      Interval sizes =
          Interval.of(
              requireNonNullElse(length.min(), 0),
              requireNonNullElse(length.max(), Integer.MAX_VALUE));
      Integer exact = length.exact();
      Domain allowed =
          Domain.ofLength(exact == null ? sizes : sizes.meet(Interval.of(exact, exact)));
      return new TypedConstraint(constraint, allowed, true, allowed::contains, true);
    }
    if (constraint instanceof Constraint.Regex regex && type.equals(Types.STRING)) {
      Predicate<Object> test = point -> allMatch(mark(regex.regex()), Set.of(point));
      return new TypedConstraint(constraint, Domain.ANY, false, test, true);
    }
    return unreadable(constraint);
  }

  /** The mark of the strings in which this regular expression is found. */
  static String mark(String regex) {
    return PATTERN + regex + ")";
  }

  /** Whether the mark is a regular expression's, and that expression is found in every value. */
  static boolean allMatch(String mark, Set<Object> values) {
    if (!mark.startsWith(PATTERN)) {
      return false;
    }
    try {
      SafePattern pattern =
          SafePattern.compile(mark.substring(PATTERN.length(), mark.length() - 1));
      return values.stream()
          .allMatch(v -> v instanceof String s && pattern.find(s) == MatchOutcome.MATCH);
    } catch (PatternSyntaxException invalidInTheJob) {
      return false;
    }
  }

  /** What is known of values that are promised to meet it. */
  Domain promise() {
    return exact ? allowed : Domain.marked(markOf(constraint));
  }

  Verdict verdict(Value value) {
    Domain domain = value.domain();
    Set<Object> listed = domain.values();
    if (domain.isEmpty() || (!exact && domain.marks().contains(markOf(constraint)))) {
      return Verdict.GUARANTEED;
    }
    if (!readable) {
      return unproved(value);
    }
    if (listed != null ? listed.stream().allMatch(test) : exact && holds(domain)) {
      return Verdict.GUARANTEED;
    }
    boolean noneFits =
        listed != null ? listed.stream().allMatch(this::fails) : domain.meet(allowed).isEmpty();
    WitnessValues witnesses = value.witnesses();
    boolean crosses =
        constraint instanceof Constraint.Range
            && (breaks(witnesses.low()) || breaks(witnesses.high()));
    return noneFits || crosses || witnesses.literals().stream().anyMatch(this::fails)
        ? Verdict.VIOLATED
        : unproved(value);
  }

  static Verdict unproved(Value value) {
    return value.witnesses().opaque() ? Verdict.NOT_STATICALLY_VERIFIABLE : Verdict.NOT_GUARANTEED;
  }

  /** A value on which a pattern is undecided neither passes nor fails. */
  private boolean fails(Object point) {
    return (constraint instanceof Constraint.Regex regex && point instanceof String text)
        ? SafePattern.compile(regex.regex()).find(text) == MatchOutcome.NO_MATCH
        : !test.test(point);
  }

  private boolean breaks(@Nullable BigDecimal end) {
    return end != null && !allowed.interval().contains(end);
  }

  private boolean holds(Domain domain) {
    return allowed.values() == null
        && allowed.interval().contains(domain.interval())
        && allowed.length().contains(domain.length());
  }

  private static String markOf(Constraint constraint) {
    return constraint instanceof Constraint.Regex regex
        ? mark(regex.regex())
        : constraint.toString();
  }

  private static TypedConstraint oneOf(Constraint constraint, List<String> texts, DataType type) {
    Set<Object> points = new HashSet<>();
    texts.forEach(text -> ConstraintValues.point(text, type).ifPresent(points::add));
    if (points.isEmpty()) {
      return unreadable(constraint);
    }
    Domain allowed = Domain.of(points);
    return new TypedConstraint(
        constraint, allowed, allowed.values() != null, points::contains, true);
  }

  private static TypedConstraint range(Constraint.Range range, DataType type) {
    Interval interval = NumberLine.NOT_NAN;
    Predicate<Object> test = point -> true;
    for (Bound bound : Bound.of(range.bounds())) {
      Object point = ConstraintValues.point(bound.text(), type).orElse(null);
      if (point instanceof BigDecimal end) {
        interval = interval.meet(bound.from(end, type));
      } else if (point instanceof String end) {
        test = test.and(value -> bound.admits(StringFunctions.compare((String) value, end)));
      } else {
        return unreadable(range);
      }
    }
    Domain allowed = Domain.in(interval);
    return NumberLine.isOrdered(type)
        ? new TypedConstraint(range, allowed, true, allowed::contains, true)
        : new TypedConstraint(range, Domain.ANY, false, test, true);
  }

  private static TypedConstraint unreadable(Constraint constraint) {
    return new TypedConstraint(constraint, Domain.ANY, false, point -> false, false);
  }

  private static boolean hasLength(DataType type) {
    return type.equals(Types.STRING)
        || type.equals(Types.BINARY)
        || type instanceof DataType.ArrayOf
        || type instanceof DataType.MapOf;
  }
}
