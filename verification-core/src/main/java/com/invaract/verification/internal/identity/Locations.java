package com.invaract.verification.internal.identity;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a declared location, once its variables and references are filled in. */
public final class Locations {
  private static final Pattern SCHEME =
      Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]+):(/.*)", Pattern.DOTALL);
  private static final String KAFKA = "kafka://";

  private Locations() {}

  public static Location parse(String declared) {
    String text = declared.strip();
    if (text.regionMatches(true, 0, "jdbc:", 0, 5)) {
      return jdbc(text);
    }
    if (text.regionMatches(true, 0, KAFKA, 0, KAFKA.length())) {
      return topic(text.substring(KAFKA.length()));
    }
    Matcher uri = SCHEME.matcher(text);
    if (uri.matches()) {
      return uri(uri.group(1), uri.group(2));
    }
    List<String> segments = StoragePaths.segments(text);
    if (text.startsWith("/")) {
      return new Location.AbsolutePath(segments);
    }
    return new Location.Name(segments, text.contains("/") ? List.of() : nameParts(text));
  }

  /** The location as it was typed, unless that may show a credential. */
  public static String shown(String declared) {
    boolean plain =
        declared.chars().noneMatch(c -> c == '@' || c == '?' || c == ';')
            && !declared.regionMatches(true, 0, "jdbc:", 0, 5);
    return plain ? declared : parse(declared).toString();
  }

  /** The address of a catalog service, or a comma list of them, without credentials. */
  public static String service(String address) {
    if (address.regionMatches(true, 0, "jdbc:", 0, 5)) {
      return JdbcUrls.withDatabase(address);
    }
    boolean plain = shown(address).equals(address);
    return plain ? address : parse(address).toString().replaceFirst("/$", "");
  }

  /** The parts of a dotted name, unquoted and in lower case. */
  public static List<String> nameParts(String name) {
    List<String> parts = new ArrayList<>();
    StringBuilder part = new StringBuilder();
    char closing = 0;
    for (char c : name.toLowerCase(Locale.ROOT).toCharArray()) {
      if (closing != 0) {
        if (c == closing) {
          closing = 0;
        } else {
          part.append(c);
        }
      } else if (c == '`' || c == '"' || c == '[') {
        closing = c == '[' ? ']' : c;
      } else if (c == '.') {
        parts.add(part.toString());
        part.setLength(0);
      } else {
        part.append(c);
      }
    }
    parts.add(part.toString());
    return List.copyOf(parts);
  }

  /** {@code host:port} entries of a bootstrap list, without any listener prefix or credentials. */
  public static List<String> servers(String bootstrap) {
    return Arrays.stream(bootstrap.substring(bootstrap.lastIndexOf('@') + 1).split(","))
        .map(server -> server.strip().replaceFirst("^\\w+://", "").toLowerCase(Locale.ROOT))
        .filter(server -> !server.isEmpty())
        .toList();
  }

  private static Location uri(String scheme, String rest) {
    String authority = "";
    String path = rest;
    if (rest.startsWith("//")) {
      String whole = StoragePaths.withoutSecretKey(scheme, rest.substring(2));
      int slash = whole.indexOf('/');
      authority = slash < 0 ? whole : whole.substring(0, slash);
      path = slash < 0 ? "" : whole.substring(slash);
    }
    return new Location.Uri(
        StoragePaths.address(scheme, authority, unescape(path)),
        StoragePaths.address(scheme, authority, path));
  }

  private static String unescape(String path) {
    try {
      return java.net.URLDecoder.decode(path.replace("+", "%2B"), StandardCharsets.UTF_8);
    } catch (IllegalArgumentException percentSignThatIsNoEscape) {
      return path;
    }
  }

  private static Location jdbc(String text) {
    int slash = text.lastIndexOf('/');
    if (slash < 0) {
      return new Location.Jdbc(JdbcUrls.withDatabase(text), List.of(""));
    }
    String table = text.substring(slash + 1).replaceFirst("(?s)[?;].*", "");
    if (table.contains("=") || table.contains("@")) {
      // The table was left out, and this is the URL's own tail.
      return new Location.Jdbc(JdbcUrls.withDatabase(text), List.of(""));
    }
    return new Location.Jdbc(JdbcUrls.withDatabase(text.substring(0, slash)), nameParts(table));
  }

  private static Location topic(String rest) {
    String plain = rest.substring(rest.lastIndexOf('@') + 1).replaceFirst("(?s)/*([?;].*)?$", "");
    int slash = plain.lastIndexOf('/');
    return new Location.Topic(
        servers(plain.substring(0, Math.max(slash, 0))), plain.substring(slash + 1));
  }
}
