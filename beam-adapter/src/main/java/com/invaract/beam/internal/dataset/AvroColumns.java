package com.invaract.beam.internal.dataset;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Family;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.spi.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The columns of an Avro schema, with the types that Spark reads from such a file. */
public final class AvroColumns {
  /** Named types by their simple name. One that contains itself is any struct on the inside. */
  private final Map<String, DataType> named = new HashMap<>();

  private AvroColumns() {}

  /** Null if the schema is not that of a record. */
  public static @Nullable List<Member> of(String json) {
    return new AvroColumns().type(JsonText.parse(json)) instanceof DataType.StructOf record
        ? record.members()
        : null;
  }

  private DataType type(JsonNode schema) {
    if (schema.isArray()) {
      return union(schema);
    }
    if (schema.isTextual()) {
      return byName(schema.asText());
    }
    String name = simpleName(schema.path("name").asText());
    named.put(name, Family.STRUCT);
    DataType physical =
        switch (schema.path("type").asText()) {
          case "record" -> record(schema);
          case "array" -> new DataType.ArrayOf(type(schema.path("items")));
          case "map" -> new DataType.MapOf(Types.STRING, type(schema.path("values")));
          case "enum" -> Types.STRING;
          case "fixed" -> Types.BINARY;
          default -> type(schema.path("type"));
        };
    DataType type =
        switch (schema.path("logicalType").asText()) {
          case "decimal" ->
              new DataType.Decimal(schema.path("precision").asInt(), schema.path("scale").asInt());
          case "date" -> Types.DATE;
          case "time-millis", "time-micros" -> Types.TIME;
          case "timestamp-millis", "timestamp-micros" -> Types.TIMESTAMP;
          case "local-timestamp-millis", "local-timestamp-micros" -> Types.TIMESTAMP_NTZ;
          default -> physical;
        };
    named.put(name, type);
    return type;
  }

  private DataType record(JsonNode schema) {
    List<Member> members = new ArrayList<>();
    for (JsonNode field : schema.path("fields")) {
      JsonNode type = field.path("type");
      boolean nullable = isNull(type);
      for (JsonNode choice : type.isArray() ? type : List.<JsonNode>of()) {
        nullable |= isNull(choice);
      }
      members.add(new Member(field.path("name").asText(), type(type), nullable));
    }
    return new DataType.StructOf(members);
  }

  /** A union of several types is a struct with a member for each, as on Spark. */
  private DataType union(JsonNode choices) {
    List<Member> members = new ArrayList<>();
    for (JsonNode choice : choices) {
      if (!isNull(choice)) {
        members.add(new Member("member" + members.size(), type(choice), true));
      }
    }
    return members.size() == 1 ? members.get(0).type() : new DataType.StructOf(members);
  }

  private DataType byName(String name) {
    return switch (name) {
      case "null" -> Types.VOID;
      case "boolean" -> Types.BOOLEAN;
      case "int" -> Types.INTEGER;
      case "long" -> Types.LONG;
      case "float" -> Types.FLOAT;
      case "double" -> Types.DOUBLE;
      case "bytes" -> Types.BINARY;
      case "string" -> Types.STRING;
      default -> requireNonNull(named.get(simpleName(name)), "an Avro type is not defined");
    };
  }

  private static boolean isNull(JsonNode schema) {
    return (schema.isObject() ? schema.path("type") : schema).asText().equals("null");
  }

  private static String simpleName(String name) {
    return name.substring(name.lastIndexOf('.') + 1);
  }
}
