package com.invaract.contract.internal.odcs;

import com.invaract.contract.DataType;
import com.invaract.contract.DataType.ArrayOf;
import com.invaract.contract.DataType.Family;
import com.invaract.contract.DataType.MapOf;
import com.invaract.contract.internal.yaml.YamlNode;
import com.invaract.contract.internal.yaml.YamlSection;
import com.invaract.contract.spi.Types;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The type of an ODCS property, of an array's items, or of a map's keys or values. */
record OdcsTypes(PhysicalTypes physical) {
  private static final Map<String, DataType> FORMATS =
      Map.of(
          "i8", Types.BYTE,
          "i16", Types.SHORT,
          "i32", Types.INTEGER,
          "i64", Types.LONG,
          "f32", Types.FLOAT,
          "f64", Types.DOUBLE);

  DataType of(YamlSection property) {
    DataType type = declared(property);
    Optional<YamlSection> items = property.section("items");
    if (items.isPresent() && (type == Family.ARRAY || type == Family.ANY)) {
      DataType element = of(items.get());
      return element == Family.ANY ? Family.ARRAY : new ArrayOf(element);
    }
    Optional<YamlSection> map = mapOf(property);
    if (map.isPresent() && (type == Family.MAP || type == Family.OBJECT || type == Family.ANY)) {
      return new MapOf(
          map.get().section("key").map(this::of).orElse(Family.ANY),
          map.get().section("value").map(this::of).orElse(Family.ANY));
    }
    boolean hasMembers = !property.sections("properties").isEmpty();
    return hasMembers && (type == Family.OBJECT || type == Family.ANY) ? Family.STRUCT : type;
  }

  /** The key whose type says more than is checked, if there is one. */
  Optional<String> uncheckedKey(YamlSection property) {
    DataType type = declared(property);
    if (type == Family.ANY && property.has("logicalType")) {
      return Optional.of("logicalType");
    }
    boolean hasLength = property.text("physicalType", "").contains("(");
    boolean dropped =
        type instanceof Family && physical.of(property).isEmpty() && property.has("physicalType");
    return Optional.of("physicalType")
        .filter(unused -> dropped || (type.equals(Types.STRING) && hasLength));
  }

  /** Whether the property's type was taken from {@code logicalTypeOptions.format}. */
  static boolean isTypedByFormat(YamlSection property) {
    return FORMATS.containsKey(numberFormat(property));
  }

  /** Empty too when it is not in the standard's form: before 3.2 the key was free. */
  static Optional<YamlSection> mapOf(YamlSection property) {
    return property.get("map") instanceof YamlNode.Mapping map
            && Stream.of("key", "value")
                .map(map.entries()::get)
                .allMatch(part -> part == null || part instanceof YamlNode.Mapping)
        ? property.section("map")
        : Optional.empty();
  }

  /** Empty for a list or a mapping, which is no fault in a key that release 0.1.0 ignored. */
  static String looseText(YamlSection owner, String key) {
    return owner.get(key) instanceof YamlNode.Scalar value ? value.text() : "";
  }

  private DataType declared(YamlSection property) {
    String format = numberFormat(property);
    if (!format.isEmpty()) {
      // Spark has no unsigned type, and none of 128 bits.
      return FORMATS.getOrDefault(format, Family.INTEGER);
    }
    return physical.of(property).orElseGet(() -> logical(property));
  }

  private static String numberFormat(YamlSection property) {
    String format =
        property
            .section("logicalTypeOptions")
            .map(options -> looseText(options, "format"))
            .orElse("")
            .strip()
            .toLowerCase(Locale.ROOT);
    boolean mayBeNumber =
        Set.of(Family.INTEGER, Family.NUMBER, Family.ANY).contains(logical(property));
    return mayBeNumber && format.matches("[iu](8|16|32|64|128)|f32|f64") ? format : "";
  }

  private static DataType logical(YamlSection property) {
    return switch (property.text("logicalType", "").strip().toLowerCase(Locale.ROOT)) {
      case "string" -> Types.STRING;
      case "boolean" -> Types.BOOLEAN;
      case "integer" -> Family.INTEGER;
      case "number" -> Family.NUMBER;
      // Before 3.1 this was the only logical type for timestamps too.
      case "date" -> Family.DATETIME;
      case "timestamp" -> Family.TIMESTAMP;
      case "array" -> Family.ARRAY;
      case "map" -> Family.MAP;
      case "object" -> Family.OBJECT;
      default -> Family.ANY;
    };
  }
}
