package com.invaract.contract.spi;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.Constraint;
import com.invaract.contract.Constraint.Bounds;
import com.invaract.contract.DataType;
import com.invaract.contract.spi.regex.MatchOutcome;
import com.invaract.contract.spi.regex.SafePattern;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whether some constraints on a field guarantee others. What can't be shown counts as unmet. */
public record ConstraintImplication(List<Constraint> given, DataType type) {

  /** Those of {@code wanted} that a value of this type could break while it keeps {@code given}. */
  public static List<Constraint> unmet(
      List<Constraint> given, List<Constraint> wanted, DataType type) {
    return wanted.stream()
        .filter(want -> !new ConstraintImplication(asStrict(given, want), type).holds(want))
        .toList();
  }

  private static List<Constraint> asStrict(List<Constraint> given, Constraint wanted) {
    return given.stream()
        .filter(have -> CheckImplication.isAsStrict(have.strictness(), wanted.strictness()))
        .toList();
  }

  private boolean holds(Constraint wanted) {
    if (given.stream()
        .flatMap(constraint -> values(constraint).stream())
        .anyMatch(values -> values.stream().allMatch(value -> allows(wanted, value)))) {
      return true;
    }
    if (wanted instanceof Constraint.Range range) {
      return within(
          all(Constraint.Range.class).flatMap(r -> ends(r.bounds())).toList(), range.bounds());
    }
    if (wanted instanceof Constraint.Length length) {
      List<Constraint.Length> known = all(Constraint.Length.class).toList();
      int least = known.stream().mapToInt(each -> shortest(each)).max().orElse(0);
      int most = known.stream().mapToInt(each -> longest(each)).min().orElse(Integer.MAX_VALUE);
      return least >= shortest(length) && most <= longest(length);
    }
    if (wanted instanceof Constraint.FieldRange range) {
      List<End> known = all(Constraint.FieldRange.class).flatMap(r -> ends(r.bounds())).toList();
      return ends(range.bounds())
          .allMatch(
              end -> known.contains(end) || known.contains(new End(end.value(), end.side(), true)));
    }
    return wanted instanceof Constraint.Regex regex
        && all(Constraint.Regex.class)
            .anyMatch(
                other -> other.regex().equals(regex.regex()) || isStricterAtTheEnd(other, regex));
  }

  /** Whether both have one source text, but the given one's last {@code $} allows no newline. */
  private static boolean isStricterAtTheEnd(Constraint.Regex given, Constraint.Regex wanted) {
    return given.source().equals(wanted.regex())
        && given.regex().equals(wanted.regex().replaceFirst("\\$\\z", "\\\\z"));
  }

  private boolean allows(Constraint constraint, String value) {
    if (constraint instanceof Constraint.Range range) {
      return within(ends(new Bounds(value, null, value, null)).toList(), range.bounds());
    }
    if (constraint instanceof Constraint.Length length) {
      int size = value.codePointCount(0, value.length());
      return type.equals(Types.STRING) && size >= shortest(length) && size <= longest(length);
    }
    if (constraint instanceof Constraint.Regex regex) {
      return type.equals(Types.STRING)
          && SafePattern.compile(regex.regex()).find(value) == MatchOutcome.MATCH;
    }
    return values(constraint).stream()
        .flatMap(List::stream)
        .anyMatch(allowed -> compare(allowed, value).equals(OptionalInt.of(0)));
  }

  /** One end of a range; {@code side} is 1 for a lower bound and -1 for an upper one. */
  private record End(String value, int side, boolean strict) {}

  private static Stream<End> ends(Bounds bounds) {
    return Stream.of(
            end(bounds.gte(), 1, false),
            end(bounds.gt(), 1, true),
            end(bounds.lte(), -1, false),
            end(bounds.lt(), -1, true))
        .flatMap(Optional::stream);
  }

  private static Optional<End> end(@Nullable String value, int side, boolean strict) {
    return Optional.ofNullable(value).map(text -> new End(text, side, strict));
  }

  private boolean within(List<End> known, Bounds wanted) {
    return ends(wanted)
        .allMatch(end -> known.stream().anyMatch(other -> implies(closed(other), closed(end))));
  }

  private boolean implies(End known, End wanted) {
    OptionalInt order = compare(known.value(), wanted.value());
    if (known.side() != wanted.side() || order.isEmpty()) {
      return false;
    }
    return order.getAsInt() == 0
        ? known.strict() || !wanted.strict()
        : order.getAsInt() * known.side() > 0;
  }

  /** For whole numbers, {@code gt: 0} is {@code gte: 1}. */
  private End closed(End end) {
    if (end.strict()
        && Types.accepts(DataType.Family.INTEGER, type, CaseSensitivity.EXACT)
        && end.value().matches("-?\\d+")) {
      String next = new BigDecimal(end.value()).add(BigDecimal.valueOf(end.side())).toString();
      return new End(next, end.side(), false);
    }
    return end;
  }

  /** The order of two values in this type; empty when it is not known. */
  private OptionalInt compare(String first, String second) {
    if (first.equals(second)) {
      return OptionalInt.of(0);
    }
    Optional<BigDecimal> left = ConstraintLiterals.ordinal(first, type);
    Optional<BigDecimal> right = ConstraintLiterals.ordinal(second, type);
    if (left.isPresent() && right.isPresent()) {
      return OptionalInt.of(left.get().compareTo(right.get()));
    }
    // Spark orders strings by their code points.
    return type.equals(Types.STRING)
        ? OptionalInt.of(
            Integer.signum(
                Arrays.compare(first.codePoints().toArray(), second.codePoints().toArray())))
        : OptionalInt.empty();
  }

  private static Optional<List<String>> values(Constraint constraint) {
    if (constraint instanceof Constraint.Equals equals) {
      return Optional.of(List.of(equals.value()));
    }
    return constraint instanceof Constraint.OneOf oneOf
        ? Optional.of(oneOf.values())
        : Optional.empty();
  }

  private <T extends Constraint> Stream<T> all(Class<T> kind) {
    return given.stream().filter(kind::isInstance).map(kind::cast);
  }

  private static int shortest(Constraint.Length length) {
    return requireNonNullElse(length.exact(), requireNonNullElse(length.min(), 0));
  }

  private static int longest(Constraint.Length length) {
    return requireNonNullElse(length.exact(), requireNonNullElse(length.max(), Integer.MAX_VALUE));
  }
}
