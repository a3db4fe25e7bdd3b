package com.invaract.verification.internal.proof;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.DataType;
import com.invaract.contract.spi.Types;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An upper bound on the non-null values that a column or expression can take. A value is in the
 * domain when it meets every component.
 *
 * @param values all of them, when they are few enough to list
 * @param length characters, bytes or elements
 * @param marks constraints, as text, that every value is known to meet
 */
public record Domain(
    @Nullable Set<Object> values,
    Interval interval,
    Interval length,
    Set<Object> except,
    Set<String> marks) {
  static final int MOST_VALUES = 4096;
  static final Interval ANY_LENGTH = Interval.of(0, Integer.MAX_VALUE);
  static final Domain ANY = new Domain(null, NumberLine.ALL, ANY_LENGTH, Set.of(), Set.of());
  static final Domain NONE = new Domain(Set.of(), NumberLine.ALL, ANY_LENGTH, Set.of(), Set.of());
  private static final Domain TRUTHS = of(Set.of(true, false));

  static Domain any(DataType type) {
    if (NumberLine.isOrdered(type)) {
      return in(NumberLine.range(type));
    }
    if (type.equals(Types.VOID)) {
      return NONE;
    }
    return type.equals(Types.BOOLEAN) ? TRUTHS : ANY;
  }

  /** Exactly these points. */
  static Domain of(Set<Object> points) {
    Interval interval = null;
    Interval length = null;
    for (Object point : points) {
      if (point instanceof BigDecimal number) {
        interval = interval == null ? Interval.at(number) : interval.hull(Interval.at(number));
      } else if (point instanceof String text) {
        Interval own = Interval.at(lengthOf(text));
        length = length == null ? own : length.hull(own);
      }
    }
    return new Domain(
        points.size() > MOST_VALUES ? null : points,
        requireNonNullElse(interval, NumberLine.ALL),
        requireNonNullElse(length, ANY_LENGTH),
        Set.of(),
        Set.of());
  }

  static Domain in(Interval interval) {
    if (interval.isEmpty()) {
      return NONE;
    }
    Set<Object> only = interval.isPoint() ? Set.of(NumberLine.point(interval.low())) : null;
    return new Domain(only, interval, ANY_LENGTH, Set.of(), Set.of());
  }

  static Domain ofLength(Interval length) {
    return length.isEmpty()
        ? NONE
        : new Domain(null, NumberLine.ALL, length.meet(ANY_LENGTH), Set.of(), Set.of());
  }

  static Domain without(Set<Object> points) {
    return new Domain(null, NumberLine.ALL, ANY_LENGTH, points, Set.of());
  }

  static Domain marked(String constraint) {
    return new Domain(null, NumberLine.ALL, ANY_LENGTH, Set.of(), Set.of(constraint));
  }

  public boolean isEmpty() {
    return values != null && values.isEmpty();
  }

  /** The domain's only value; null when it has none or several. */
  @Nullable Object only() {
    return values != null && values.size() == 1 ? values.iterator().next() : null;
  }

  /** Ignores the marks, so it may accept a value that they rule out. */
  boolean contains(Object point) {
    if (values != null) {
      return values.contains(point);
    }
    return !except.contains(point)
        && (!(point instanceof BigDecimal number) || interval.contains(number))
        && (!(point instanceof String text) || length.contains(lengthOf(text)));
  }

  Domain meet(Domain other) {
    Set<String> both = union(marks, other.marks);
    Set<Object> listed = values != null ? values : other.values;
    Interval common = interval.meet(other.interval);
    Interval sizes = length.meet(other.length);
    if (common.isEmpty() || sizes.isEmpty()) {
      return NONE;
    }
    if (listed == null && common.isPoint()) {
      listed = Set.of(NumberLine.point(common.low()));
    }
    if (listed == null) {
      return new Domain(null, common, sizes, union(except, other.except), both);
    }
    Set<Object> kept = new HashSet<>();
    for (Object point : listed) {
      if (contains(point) && other.contains(point)) {
        kept.add(point);
      }
    }
    Domain exact = of(kept);
    return new Domain(kept, exact.interval, exact.length, Set.of(), both);
  }

  Domain join(Domain other) {
    if (isEmpty() || other.isEmpty()) {
      return isEmpty() ? other : this;
    }
    Set<Object> listed =
        values == null || other.values == null ? null : union(values, other.values);
    Set<Object> neither = new HashSet<>(union(except, other.except));
    neither.removeIf(point -> contains(point) || other.contains(point));
    return new Domain(
        listed != null && listed.size() > MOST_VALUES ? null : listed,
        interval.hull(other.interval),
        length.hull(other.length),
        neither,
        common(other));
  }

  private Set<String> common(Domain other) {
    Set<String> common = new HashSet<>();
    for (String mark : union(marks, other.marks)) {
      if (meets(mark) && other.meets(mark)) {
        common.add(mark);
      }
    }
    return common;
  }

  private boolean meets(String mark) {
    return marks.contains(mark) || (values != null && TypedConstraint.allMatch(mark, values));
  }

  static <T> Set<T> union(Set<T> first, Set<T> second) {
    if (first.isEmpty() || second.isEmpty()) {
      return first.isEmpty() ? second : first;
    }
    if (first.containsAll(second)) {
      return first;
    }
    Set<T> both = new HashSet<>(first);
    both.addAll(second);
    return both;
  }

  private static BigDecimal lengthOf(String text) {
    return BigDecimal.valueOf(text.codePointCount(0, text.length()));
  }
}
