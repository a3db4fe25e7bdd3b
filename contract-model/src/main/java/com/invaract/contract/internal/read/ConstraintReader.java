package com.invaract.contract.internal.read;

import com.invaract.contract.Constraint;
import com.invaract.contract.DataType;
import com.invaract.contract.Position;
import com.invaract.contract.Strictness;
import com.invaract.contract.internal.yaml.YamlSection;
import com.invaract.contract.spi.Booleans;
import com.invaract.contract.spi.Types;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Reads one constraint. */
final class ConstraintReader {
  private enum Kind {
    EQUALS("equals", "value"),
    ONE_OF("oneOf", "values"),
    RANGE("range", "gte gt lte lt"),
    LENGTH("length", "exact min max"),
    PATTERN("pattern", "regex"),
    FIELD_RANGE("fieldRange", "gte gt lte lt");

    private final String spelling;
    private final String keys;

    Kind(String spelling, String keys) {
      this.spelling = spelling;
      this.keys = keys;
    }

    @Override
    public String toString() {
      return spelling;
    }
  }

  private ConstraintReader() {}

  /** Empty when a fault has been reported in its place. */
  static Optional<Constraint> read(YamlSection section, DataType fieldType) {
    section.require("type", "a constraint");
    Kind kind = section.choice("type", List.of(Kind.values()));
    if (kind == null) {
      return Optional.empty();
    }
    String keys = "type " + kind.keys + " " + StrictnessReader.KEYS;
    section.allowOnly("constraint '" + kind + "'", List.of(keys.split(" ")));
    UnaryOperator<String> value =
        fieldType.equals(Types.BOOLEAN) ? Booleans::normalize : UnaryOperator.identity();
    Position at = section.position();
    Strictness strictness = StrictnessReader.read(section);
    return switch (kind) {
      case EQUALS ->
          needed(section, "value").map(v -> new Constraint.Equals(value.apply(v), at, strictness));
      case ONE_OF ->
          Optional.of(
              new Constraint.OneOf(
                  section.texts("values").stream().map(value).toList(), at, strictness));
      case RANGE -> Optional.of(new Constraint.Range(bounds(section), at, strictness));
      case LENGTH ->
          Optional.of(
              new Constraint.Length(
                  section.integer("exact"),
                  section.integer("min"),
                  section.integer("max"),
                  at,
                  strictness));
      case PATTERN ->
          needed(section, "regex").map(regex -> new Constraint.Regex(regex, at, regex, strictness));
      case FIELD_RANGE -> Optional.of(new Constraint.FieldRange(bounds(section), at, strictness));
    };
  }

  private static Optional<String> needed(YamlSection section, String key) {
    String text = section.literal(key);
    if (text == null) {
      section.require(key, "the constraint");
    }
    return Optional.ofNullable(text);
  }

  private static Constraint.Bounds bounds(YamlSection section) {
    return new Constraint.Bounds(
        section.text("gte"), section.text("gt"), section.text("lte"), section.text("lt"));
  }
}
