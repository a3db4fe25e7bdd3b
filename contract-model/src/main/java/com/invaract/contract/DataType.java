package com.invaract.contract;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** The type of a field or column. {@code toString} gives its spelling in contracts and findings. */
public sealed interface DataType {
  /** A type with no parts, by its canonical name, such as {@code timestamp_ntz}. */
  record Primitive(String name) implements DataType {
    @Override
    public String toString() {
      return name;
    }
  }

  /** A decimal of one precision and scale. */
  record Decimal(int precision, int scale) implements DataType {
    @Override
    public String toString() {
      return "decimal(" + precision + "," + scale + ")";
    }
  }

  /** An array of one element type. */
  record ArrayOf(DataType element) implements DataType {
    @Override
    public String toString() {
      return "array<" + element + ">";
    }
  }

  /** A map of one key type and one value type. */
  record MapOf(DataType key, DataType value) implements DataType {
    @Override
    public String toString() {
      return "map<" + key + "," + value + ">";
    }
  }

  /** A struct with exactly these members. */
  record StructOf(List<Member> members) implements DataType {
    public StructOf {
      members = List.copyOf(members);
    }

    @Override
    public String toString() {
      return members.stream().map(Member::toString).collect(joining(",", "struct<", ">"));
    }
  }

  /** A named part of a struct or of a schema. Members of a declared type are all nullable. */
  record Member(String name, DataType type, boolean nullable) {
    @Override
    public String toString() {
      boolean plain =
          !name.isEmpty() && name.chars().allMatch(c -> c == '_' || Character.isLetterOrDigit(c));
      return (plain ? name : "`" + name.replace("`", "``") + "`") + ":" + type;
    }
  }

  /** Any type of one kind. */
  enum Family implements DataType {
    DECIMAL("decimal"),
    ARRAY("array"),
    MAP("map"),
    STRUCT("struct"),
    /** {@code byte}, {@code short}, {@code integer}, {@code long}, or a decimal of scale 0. */
    INTEGER("any_integer"),
    /** Any integer, {@code float}, {@code double} or decimal. */
    NUMBER("any_number"),
    /** {@code timestamp} or {@code timestamp_ntz}. */
    TIMESTAMP("any_timestamp"),
    /** {@code date} or either timestamp. */
    DATETIME("any_datetime"),
    /** A struct, a map or a {@code variant}. */
    OBJECT("any_object"),
    /** Every type; also the type of a column that is known only from a directory's name. */
    ANY("any");

    private final String spelling;

    Family(String spelling) {
      this.spelling = spelling;
    }

    @Override
    public String toString() {
      return spelling;
    }
  }
}
