package com.invaract.contract.spi.url;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the properties at the end of a JDBC URL. */
final class JdbcProperties {
  private static final String QUOTED = "\\s*+(?:\\{(?:[^}]|}})*+}?|'(?:[^']|'')*+'|\"[^\"]*+\")?";
  private static final Pattern QUERY = Pattern.compile("([^&=]*+)(?:=([^&]*+))?&?");
  private static final Pattern SEMICOLONS = separatedBy(';');
  private static final Pattern COMMAS = separatedBy(',');
  private static final Pattern SEARCH_PATH = Pattern.compile("search_path=(\\S+)");
  private static final Pattern NAME = Pattern.compile("(?:\\$\\{[^}]*+}|[^;&?=@,{}'\"\\p{Cc}])*+");

  private JdbcProperties() {}

  /** What stands between properties, in a list that starts with {@code opener}. */
  static String separator(String opener) {
    return switch (opener) {
      case "?", "&" -> "&";
      case "/", "," -> ",";
      default -> ";";
    };
  }

  /** All of them, secrets included, in the order written. */
  static Map<String, String> parse(String opener, String text) {
    String separator = separator(opener);
    boolean isQuery = separator.equals("&");
    Map<String, String> properties = new LinkedHashMap<>();
    Matcher found = (isQuery ? QUERY : separator.equals(",") ? COMMAS : SEMICOLONS).matcher(text);
    while (found.find()) {
      if (found.group(2) != null) {
        properties.put(found.group(1).strip(), isQuery ? decode(found.group(2)) : found.group(2));
      }
    }
    return properties;
  }

  /** The schemas that PostgreSQL's {@code options} property sets; empty when it sets none. */
  static String searchPath(String options) {
    Matcher path = SEARCH_PATH.matcher(options);
    return path.find() ? path.group(1) : "";
  }

  /**
   * The first name in a value, unquoted. It ends where another property could start, since a
   * mistyped separator would otherwise bring a password along.
   */
  static String firstName(String value) {
    Matcher name =
        NAME.matcher(value.strip().replaceFirst("^(\"?\\$user\"?\\s*,\\s*)?[{'\"]?", ""));
    return name.lookingAt() ? name.group().strip() : "";
  }

  private static Pattern separatedBy(char separator) {
    return Pattern.compile("([^%1$s=]*+)(?:=(%2$s[^%1$s]*+))?%1$s?".formatted(separator, QUOTED));
  }

  private static String decode(String value) {
    try {
      return URLDecoder.decode(value, StandardCharsets.UTF_8);
    } catch (IllegalArgumentException percentSignThatIsNoEscape) {
      return value;
    }
  }
}
