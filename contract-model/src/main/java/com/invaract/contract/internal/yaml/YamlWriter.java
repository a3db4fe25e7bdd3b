package com.invaract.contract.internal.yaml;

import com.invaract.contract.internal.Quoted;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Writes maps, lists, strings, numbers and flags in block style, alike for YAML 1.1 and 1.2. */
public final class YamlWriter {
  private static final Pattern PLAIN =
      Pattern.compile("[\\p{L}_/$][\\p{L}\\p{N}_/$.,:=@<>(){}*+ -]*+|[0-9]++\\.[0-9]++\\.[0-9]++");
  private static final Pattern RESERVED = Pattern.compile("(?i)true|false|yes|no|on|off|y|n|null");

  /** YAML looks no further than 1,024 characters for the colon after a key. */
  private static final int LONGEST_SIMPLE_KEY = 1_000;

  private final StringBuilder out = new StringBuilder();

  private YamlWriter() {}

  public static String write(Map<String, ?> document) {
    YamlWriter writer = new YamlWriter();
    writer.block(document, "", "");
    return writer.out.toString();
  }

  /** Writes whole lines: the first starts with {@code lead}, the others with {@code indent}. */
  private void block(Object value, String lead, String indent) {
    if (!isBlock(value)) {
      out.append(lead).append(inline(value)).append('\n');
    } else if (value instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        entry(inline(String.valueOf(entry.getKey())), entry.getValue(), lead, indent);
        lead = indent;
      }
    } else {
      for (Object item : (List<?>) value) {
        block(item, lead + "- ", indent + "  ");
        lead = indent;
      }
    }
  }

  private void entry(String key, Object value, String lead, String indent) {
    out.append(lead).append(key.length() > LONGEST_SIMPLE_KEY ? "? " + key + "\n" + indent : key);
    if (isBlock(value)) {
      String inner = value instanceof List<?> ? indent : indent + "  ";
      out.append(":\n");
      block(value, inner, inner);
    } else {
      block(value, ": ", indent);
    }
  }

  private static boolean isBlock(Object value) {
    return (value instanceof Map<?, ?> map && !map.isEmpty())
        || (value instanceof List<?> list && !list.isEmpty());
  }

  private static String inline(Object value) {
    if (value instanceof Map<?, ?>) {
      return "{}";
    }
    if (value instanceof List<?>) {
      return "[]";
    }
    String text = String.valueOf(value);
    return value instanceof Boolean || value instanceof Number || isPlain(text)
        ? text
        : quoted(text);
  }

  private static boolean isPlain(String text) {
    return PLAIN.matcher(text).matches()
        && !RESERVED.matcher(text).matches()
        && !text.contains(": ")
        && !text.endsWith(":")
        && !text.endsWith(" ");
  }

  private static String quoted(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '"' || c == '\\') {
        quoted.append('\\').append(c);
      } else if (Quoted.isInvisible(c) || c >= 0xFFFE || isHalfOfNoPair(text, i)) {
        quoted.append(Quoted.escape(c));
      } else {
        quoted.append(c);
      }
    }
    return quoted.append('"').toString();
  }

  private static boolean isHalfOfNoPair(String text, int i) {
    return Character.isSurrogate(text.charAt(i))
        && Character.isBmpCodePoint(text.codePointAt(i))
        && Character.isBmpCodePoint(text.codePointBefore(i + 1));
  }
}
