package com.invaract.contract;

import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A condition on a field's values. Values are kept as typed, and are read in the column's type. A
 * null breaks no constraint. {@code toString} gives the form that findings and events show.
 */
public sealed interface Constraint {
  Position position();

  Strictness strictness();

  /** Every value is this one. */
  record Equals(String value, Position position, Strictness strictness) implements Constraint {
    public Equals(String value, Position position) {
      this(value, position, Strictness.STRICT);
    }

    @Override
    public String toString() {
      return "equals(" + value + ")";
    }
  }

  /** Every value is one of these. */
  record OneOf(List<String> values, Position position, Strictness strictness)
      implements Constraint {
    public OneOf(List<String> values, Position position) {
      this(values, position, Strictness.STRICT);
    }

    public OneOf {
      values = List.copyOf(values);
    }

    @Override
    public String toString() {
      return "oneOf(" + String.join(", ", values) + ")";
    }
  }

  /** Every value lies within the bounds. NaN lies within none. */
  record Range(Bounds bounds, Position position, Strictness strictness) implements Constraint {
    public Range(Bounds bounds, Position position) {
      this(bounds, position, Strictness.STRICT);
    }

    @Override
    public String toString() {
      return "range(" + bounds + ")";
    }
  }

  /** Every value has this many characters, bytes or elements. */
  record Length(
      @Nullable Integer exact,
      @Nullable Integer min,
      @Nullable Integer max,
      Position position,
      Strictness strictness)
      implements Constraint {
    public Length(
        @Nullable Integer exact, @Nullable Integer min, @Nullable Integer max, Position position) {
      this(exact, min, max, position, Strictness.STRICT);
    }

    @Override
    public String toString() {
      return "length(" + given(List.of("exact", "min", "max"), exact, min, max) + ")";
    }
  }

  /**
   * The regular expression is found somewhere in every value.
   *
   * @param regex in Java's syntax
   * @param source as its file has it, which for ODCS is in the syntax of ECMA-262
   */
  record Regex(String regex, Position position, String source, Strictness strictness)
      implements Constraint {
    public Regex(String regex, Position position, String source) {
      this(regex, position, source, Strictness.STRICT);
    }

    public Regex(String regex, Position position) {
      this(regex, position, regex);
    }

    @Override
    public String toString() {
      return "pattern(" + source + ")";
    }
  }

  /** Every value lies between those of the sibling fields that the bounds name. */
  record FieldRange(Bounds bounds, Position position, Strictness strictness) implements Constraint {
    public FieldRange(Bounds bounds, Position position) {
      this(bounds, position, Strictness.STRICT);
    }

    @Override
    public String toString() {
      return "fieldRange(" + bounds + ")";
    }
  }

  /** The ends of a range; one that is null is open. */
  record Bounds(
      @Nullable String gte, @Nullable String gt, @Nullable String lte, @Nullable String lt) {
    @Override
    public String toString() {
      return given(List.of("gte", "gt", "lte", "lt"), gte, gt, lte, lt);
    }
  }

  private static String given(List<String> keys, @Nullable Object... values) {
    StringJoiner text = new StringJoiner(", ");
    for (int i = 0; i < values.length; i++) {
      if (values[i] != null) {
        text.add(keys.get(i) + "=" + values[i]);
      }
    }
    return text.toString();
  }
}
