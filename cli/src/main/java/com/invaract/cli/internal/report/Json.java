package com.invaract.cli.internal.report;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A JSON object of an event. A key that is absent, null or of another type reads as absent. */
record Json(Map<String, Object> fields) {
  private static final Json EMPTY = new Json(Map.of());

  /** The bulky parts of events, which no report shows. */
  private static final Set<String> UNUSED =
      Set.of("schema", "fingerprints", "dataQuality", "roleConformance", "engineDetails");

  /** Reads the object whose first token the parser is on. */
  static Json read(JsonParser parser) throws IOException {
    Map<String, Object> fields = new HashMap<>();
    for (String key; (key = parser.nextFieldName()) != null; ) {
      parser.nextToken();
      if (UNUSED.contains(key)) {
        parser.skipChildren();
      } else {
        fields.put(key, value(parser));
      }
    }
    return new Json(fields);
  }

  private static Object value(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      return read(parser);
    }
    if (token == JsonToken.START_ARRAY) {
      List<Object> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(value(parser));
      }
      return items;
    }
    if (token == JsonToken.VALUE_NULL) {
      return "";
    }
    return token.isNumeric() ? parser.getNumberValue() : parser.getText();
  }

  /** Empty when there is none. */
  String text(String key) {
    Object value = fields.get(key);
    return value instanceof String || value instanceof Number ? value.toString() : "";
  }

  /** 0 when there is none. Some stores hand 64-bit numbers back as strings. */
  long number(String key) {
    Object value = fields.get(key);
    if (value instanceof String digits && digits.matches("\\d{1,18}")) {
      return Long.parseLong(digits);
    }
    return value instanceof Number number ? number.longValue() : 0;
  }

  Json object(String key) {
    return fields.get(key) instanceof Json object ? object : EMPTY;
  }

  List<Json> objects(String key) {
    return items(key).filter(Json.class::isInstance).map(Json.class::cast).toList();
  }

  /** The items of a list; an object among them is shown by its {@code message}. */
  List<String> texts(String key) {
    return items(key)
        .map(item -> item instanceof Json object ? object.text("message") : item.toString())
        .toList();
  }

  private Stream<?> items(String key) {
    return fields.get(key) instanceof List<?> items ? items.stream() : Stream.empty();
  }
}
