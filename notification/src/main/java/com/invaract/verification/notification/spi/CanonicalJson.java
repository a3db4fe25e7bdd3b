package com.invaract.verification.notification.spi;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * JSON in the one form that a receiver can rebuild from what it parsed: compact, keys sorted by
 * code point, only the escapes that JSON requires, and no numbers but integers.
 */
public final class CanonicalJson {
  private static final JsonFactory FACTORY =
      JsonFactory.builder().disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE).build();

  /** An object whose keys are in order already. */
  public static final class Fields {
    private final Map<String, @Nullable Object> values = new TreeMap<>(CanonicalJson::byCodePoint);

    public Fields put(String key, @Nullable Object value) {
      values.put(key, value);
      return this;
    }

    public Fields putIfKnown(String key, @Nullable Object value) {
      return value == null ? this : put(key, value);
    }
  }

  private CanonicalJson() {}

  public static String text(Fields fields) {
    StringWriter text = new StringWriter(1024);
    // Jackson's byte generator would escape what lies beyond the Basic Multilingual Plane.
    try (JsonGenerator out = FACTORY.createGenerator(text)) {
      write(fields, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** Escapes the three characters that JSON allows in a string, but at which some readers break. */
  public static String oneLine(String json) {
    return json.replace("\u0085", "\\u0085")
        .replace("\u2028", "\\u2028")
        .replace("\u2029", "\\u2029");
  }

  /** An unmodifiable copy that, unlike {@link Map#copyOf}, keeps a key that has no value. */
  public static Map<String, Object> snapshot(Map<String, Object> metadata) {
    return Collections.unmodifiableMap(new LinkedHashMap<>(metadata));
  }

  private static void write(@Nullable Object value, JsonGenerator out) throws IOException {
    if (value == null) {
      out.writeNull();
    } else if (value instanceof String text) {
      out.writeString(text);
    } else if (value instanceof Fields fields) {
      out.writeStartObject();
      for (Map.Entry<String, @Nullable Object> field : fields.values.entrySet()) {
        out.writeFieldName(field.getKey());
        write(field.getValue(), out);
      }
      out.writeEndObject();
    } else if (value instanceof Long || value instanceof Integer) {
      out.writeNumber(((Number) value).longValue());
    } else if (value instanceof Boolean flag) {
      out.writeBoolean(flag);
    } else if (value instanceof Collection<?> items) {
      out.writeStartArray();
      for (Object item : items) {
        write(item, out);
      }
      out.writeEndArray();
    } else if (value instanceof Map<?, ?> map) {
      Fields fields = new Fields();
      map.forEach((key, item) -> fields.put(encodable(String.valueOf(key)), item));
      write(fields, out);
    } else {
      out.writeString(value.toString());
    }
  }

  /** UTF-8 turns half a surrogate pair into '?', and a key must sort as it will be read. */
  private static String encodable(String key) {
    return new String(key.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
  }

  private static int byCodePoint(String a, String b) {
    for (int i = 0, shared = Math.min(a.length(), b.length()); i < shared; i++) {
      if (a.charAt(i) != b.charAt(i)) {
        return Integer.compare(a.codePointAt(i), b.codePointAt(i));
      }
    }
    return Integer.compare(a.length(), b.length());
  }
}
