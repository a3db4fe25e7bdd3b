package com.invaract.contract.internal.read;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Family;
import com.invaract.contract.Field;
import com.invaract.contract.internal.yaml.YamlSection;
import com.invaract.contract.spi.Quoted;
import com.invaract.contract.spi.TypeParser;
import java.util.List;
import java.util.Optional;

/** Reads fields, and the members of structs. */
public final class FieldReader {
  private static final List<String> KEYS =
      List.of(
          "name",
          "type",
          "required",
          "nullable",
          "description",
          "sensitivityTags",
          "partitioned",
          "partitionKeyPosition",
          "constraints",
          "properties");

  private FieldReader() {}

  static List<Field> readAll(YamlSection parent, String key) {
    return parent.sections(key).stream().map(FieldReader::read).toList();
  }

  /** The type under {@code key}, unless it is absent or has been reported as malformed. */
  public static Optional<DataType> type(YamlSection section, String key) {
    String text = section.text(key);
    try {
      return Optional.ofNullable(text).map(TypeParser::parse);
    } catch (IllegalArgumentException e) {
      String message = "malformed type " + Quoted.of(requireNonNull(text)) + ": " + e.getMessage();
      section.faults().unreadable(section.at(key), message);
      return Optional.empty();
    }
  }

  private static Field read(YamlSection field) {
    field.allowOnly("a field", KEYS);
    DataType type =
        type(field, "type").orElse(field.has("properties") ? Family.STRUCT : Family.ANY);
    boolean required = field.flag("required", false);
    return new Field(
        requireNonNullElse(field.literal("name"), ""),
        type,
        required,
        field.flag("nullable", !required),
        field.text("description"),
        field.texts("sensitivityTags"),
        field.flag("partitioned", false),
        field.integer("partitionKeyPosition"),
        field.sections("constraints").stream()
            .flatMap(constraint -> ConstraintReader.read(constraint, type).stream())
            .toList(),
        readAll(field, "properties"),
        field.position());
  }
}
