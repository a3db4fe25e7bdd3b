package com.invaract.contract.internal.odcs;

import com.invaract.contract.DataType;
import com.invaract.contract.DataType.ArrayOf;
import com.invaract.contract.DataType.Family;
import com.invaract.contract.internal.Names;
import com.invaract.contract.internal.TypeNames;
import com.invaract.contract.internal.TypeParser;
import com.invaract.contract.internal.Types;
import com.invaract.contract.internal.yaml.Section;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The type of an ODCS property, or of an array's items. */
final class OdcsTypes {
  private OdcsTypes() {}

  static DataType of(Section property) {
    DataType type = physical(property).orElseGet(() -> logical(property));
    Optional<Section> items = property.section("items");
    if (items.isPresent() && (type == Family.ARRAY || type == Family.ANY)) {
      DataType element = of(items.get());
      return element == Family.ANY ? Family.ARRAY : new ArrayOf(element);
    }
    boolean hasMembers = !property.sections("properties").isEmpty();
    return hasMembers && (type == Family.OBJECT || type == Family.ANY) ? Family.STRUCT : type;
  }

  private static Optional<DataType> physical(Section property) {
    try {
      return Optional.ofNullable(property.text("physicalType"))
          .map(TypeParser::parse)
          .filter(type -> TypeNames.unknownIn(type).findAny().isEmpty())
          .filter(
              type ->
                  Stream.of(Types.TIME, Types.JSON, Types.GEOGRAPHY)
                      .noneMatch(absent -> Types.accepts(absent, type, Names.EXACT)));
    } catch (IllegalArgumentException anotherDatabasesSyntax) {
      return Optional.empty();
    }
  }

  private static DataType logical(Section property) {
    return switch (property.text("logicalType", "").strip().toLowerCase(Locale.ROOT)) {
      case "string" -> Types.STRING;
      case "boolean" -> Types.BOOLEAN;
      case "integer" -> Family.INTEGER;
      case "number" -> Family.NUMBER;
      // Before 3.1 this was the only logical type for timestamps too.
      case "date" -> Family.DATETIME;
      case "timestamp" -> Family.TIMESTAMP;
      case "array" -> Family.ARRAY;
      case "object" -> Family.OBJECT;
      default -> Family.ANY;
    };
  }
}
