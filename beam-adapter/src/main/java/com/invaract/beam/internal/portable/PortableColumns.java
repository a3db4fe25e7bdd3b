package com.invaract.beam.internal.portable;

import com.fasterxml.jackson.databind.JsonNode;
import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Family;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.spi.Types;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns of a Beam schema, from the JSON of its proto. */
final class PortableColumns {
  private static final String STANDARD = "beam:logical_type:";

  private PortableColumns() {}

  /** Null if there is no schema. */
  static @Nullable List<Member> of(JsonNode schema) {
    return schema.has("fields") ? members(schema) : null;
  }

  private static List<Member> members(JsonNode schema) {
    List<Member> members = new ArrayList<>();
    for (JsonNode field : schema.path("fields")) {
      JsonNode type = field.path("type");
      members.add(
          new Member(field.path("name").asText(), type(type), type.path("nullable").asBoolean()));
    }
    return members;
  }

  private static DataType type(JsonNode type) {
    if (type.has("rowType")) {
      return new DataType.StructOf(members(type.at("/rowType/schema")));
    }
    if (type.has("mapType")) {
      return new DataType.MapOf(
          type(type.at("/mapType/keyType")), type(type.at("/mapType/valueType")));
    }
    if (type.has("arrayType") || type.has("iterableType")) {
      return new DataType.ArrayOf(
          type(
              type.path(type.has("arrayType") ? "arrayType" : "iterableType").path("elementType")));
    }
    if (type.has("logicalType")) {
      return logical(type.path("logicalType"));
    }
    return switch (type.path("atomicType").asText()) {
      case "BOOLEAN" -> Types.BOOLEAN;
      case "BYTE" -> Types.BYTE;
      case "INT16" -> Types.SHORT;
      case "INT32" -> Types.INTEGER;
      case "INT64" -> Types.LONG;
      case "FLOAT" -> Types.FLOAT;
      case "DOUBLE" -> Types.DOUBLE;
      case "STRING" -> Types.STRING;
      case "BYTES" -> Types.BINARY;
      // A field without a type hint. No contract can declare this type.
      default -> new DataType.Primitive("any");
    };
  }

  private static DataType logical(JsonNode type) {
    return switch (type.path("urn").asText()) {
      case STANDARD + "date:v1", STANDARD + "javasdk_date:v1" -> Types.DATE;
      case STANDARD + "time:v1", STANDARD + "javasdk_time:v1" -> Types.TIME;
      case STANDARD + "micros_instant:v1",
          STANDARD + "millis_instant:v1",
          STANDARD + "timestamp:v1" ->
          Types.TIMESTAMP;
      case STANDARD + "decimal:v1" -> Family.DECIMAL;
      case STANDARD + "fixed_decimal:v1" -> decimal(type.at("/argument/rowValue/values"));
      default -> type(type.path("representation"));
    };
  }

  private static DataType decimal(JsonNode arguments) {
    int precision = arguments.at("/0/atomicValue/int32").asInt();
    return precision <= 0
        ? Family.DECIMAL
        : new DataType.Decimal(precision, arguments.at("/1/atomicValue/int32").asInt());
  }
}
