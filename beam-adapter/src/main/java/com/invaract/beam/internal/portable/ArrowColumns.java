package com.invaract.beam.internal.portable;

import com.fasterxml.jackson.databind.JsonNode;
import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.spi.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The columns of an Arrow schema, with the types that Spark reads from such a Parquet file.
 *
 * @param writesInt96 whether timestamps are stored in the old form, which is always an instant
 */
record ArrowColumns(boolean writesInt96) {
  private static final Pattern DECIMAL = Pattern.compile("decimal\\d+\\((\\d+), (-?\\d+)\\)");

  /** Each field has its type as Arrow prints it, and the fields inside that type. */
  List<Member> of(JsonNode fields) {
    List<Member> members = new ArrayList<>();
    for (JsonNode field : fields) {
      members.add(
          new Member(field.path("name").asText(), type(field), field.path("nullable").asBoolean()));
    }
    return members;
  }

  private DataType type(JsonNode field) {
    String type = field.path("type").asText();
    Matcher decimal = DECIMAL.matcher(type);
    if (decimal.matches()) {
      return new DataType.Decimal(
          Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
    }
    List<Member> inner = of(field.path("fields"));
    String kind = type.replaceFirst("(?s)\\W.*", "");
    return switch (kind) {
      case "null" -> Types.VOID;
      case "bool" -> Types.BOOLEAN;
      case "int8" -> Types.BYTE;
      case "int16", "uint8" -> Types.SHORT;
      case "int32", "uint16" -> Types.INTEGER;
      case "int64", "uint32", "duration" -> Types.LONG;
      case "uint64" -> new DataType.Decimal(20, 0);
      case "float" -> Types.FLOAT;
      case "double" -> Types.DOUBLE;
      case "string", "large_string", "string_view" -> Types.STRING;
      case "binary", "large_binary", "fixed_size_binary", "binary_view" -> Types.BINARY;
      case "date32", "date64" -> Types.DATE;
      case "time32", "time64" -> Types.TIME;
      case "timestamp" ->
          writesInt96 || type.contains("tz=") ? Types.TIMESTAMP : Types.TIMESTAMP_NTZ;
      case "struct" -> new DataType.StructOf(inner);
      case "list", "large_list", "fixed_size_list" -> new DataType.ArrayOf(inner.get(0).type());
      case "map" -> new DataType.MapOf(inner.get(0).type(), inner.get(1).type());
      case "dictionary" -> inner.get(0).type();
      default -> new DataType.Primitive(kind);
    };
  }
}
