package com.invaract.beam.internal.dataset;

import com.fasterxml.jackson.databind.JsonNode;
import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.spi.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The columns of a BigQuery table schema. */
public final class BigQueryColumns {
  private BigQueryColumns() {}

  /** Takes the JSON of a {@code TableSchema}. */
  public static List<Member> of(String json) {
    return members(JsonText.parse(json));
  }

  private static List<Member> members(JsonNode parent) {
    List<Member> members = new ArrayList<>();
    for (JsonNode field : parent.path("fields")) {
      String mode = field.path("mode").asText().toUpperCase(Locale.ROOT);
      boolean repeats = mode.equals("REPEATED");
      members.add(
          new Member(
              field.path("name").asText(),
              repeats ? new DataType.ArrayOf(type(field)) : type(field),
              !repeats && !mode.equals("REQUIRED")));
    }
    return members;
  }

  private static DataType type(JsonNode field) {
    String name = field.path("type").asText().toLowerCase(Locale.ROOT);
    return switch (name) {
      case "int64", "integer" -> Types.LONG;
      case "float64", "float" -> Types.DOUBLE;
      case "bool" -> Types.BOOLEAN;
      case "bytes" -> Types.BINARY;
      case "datetime" -> Types.TIMESTAMP_NTZ;
      case "numeric" -> decimal(field, 38, 9);
      case "bignumeric" -> decimal(field, 76, 38);
      case "record", "struct" -> new DataType.StructOf(members(field));
      // The rest have the same name in a contract: string, date, timestamp, json and so on.
      default -> new DataType.Primitive(name);
    };
  }

  private static DataType decimal(JsonNode field, int precision, int scale) {
    return field.hasNonNull("precision")
        ? new DataType.Decimal(field.path("precision").asInt(), field.path("scale").asInt())
        : new DataType.Decimal(precision, scale);
  }
}
