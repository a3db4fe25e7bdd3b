package com.invaract.contract.spi.url;

import static java.util.stream.Collectors.joining;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The parts of a JDBC URL that select a server, a database and a schema. Drivers spell secrets in
 * many ways, so this keeps what is known to be safe instead of removing what is known to be secret.
 */
public final class JdbcUrl {
  private static final Pattern JDBC = Pattern.compile("(?i)\\s*+(?:embedded:)?jdbc[\\w-]*+:");

  private record Selector(String key, String value) {}

  final JdbcDialect dialect;
  final JdbcSyntax.Form form;
  final String prefix;
  final String target;
  private final String opener;
  private final Map<NamePart, Selector> selectors = new LinkedHashMap<>();
  private String user;

  JdbcUrl(JdbcSyntax syntax, Map<String, String> connectionProperties) {
    dialect = JdbcDialect.of(syntax.prefix());
    form = syntax.form();
    prefix = syntax.prefix();
    target = syntax.target();
    user = syntax.user();
    String text = syntax.properties();
    opener =
        text.isEmpty() ? ";" : text.substring(0, "?;#:/,&".indexOf(text.charAt(0)) < 0 ? 0 : 1);
    Map<String, String> inUrl =
        JdbcProperties.parse(opener, text.substring(Math.min(text.length(), opener.length())));
    // An unknown driver may ignore a property that looks as if it selected something.
    Map<String, String> beside = dialect == JdbcDialect.OTHER ? Map.of() : connectionProperties;
    (dialect.prefersUrl() ? beside : inUrl).forEach(this::take);
    if (dialect.prefersUrl() && !target.isEmpty()) {
      selectors.keySet().removeIf(part -> part != NamePart.SCHEMA && part != NamePart.INSTANCE);
    }
    (dialect.prefersUrl() ? inUrl : beside).forEach(this::take);
  }

  public static boolean isJdbc(String text) {
    return JDBC.matcher(text).lookingAt();
  }

  public static JdbcUrl parse(String url) {
    return parse(url, Map.of());
  }

  /** With the properties that the driver is given beside the URL. */
  public static JdbcUrl parse(String url, Map<String, String> connectionProperties) {
    return new JdbcUrl(JdbcSyntax.of(url), connectionProperties);
  }

  /** The user's name, where that is the default schema; else empty. It is never shown. */
  public String usersSchema() {
    return dialect.defaultsToUsersSchema() ? user.toLowerCase(Locale.ROOT) : "";
  }

  /** The URL as fingerprints spell it, which must never change: up to its properties. */
  public String inFingerprint() {
    Matcher cluster = JdbcSyntax.CLUSTER_AND_REGION.matcher(prefix + target);
    if (cluster.matches()) {
      return cluster.group(1);
    }
    return opener.isEmpty()
        ? toString().replaceFirst(";.*", "").toLowerCase(Locale.ROOT)
        : (prefix + target).replaceFirst("(//https?)://.*", "$1");
  }

  /** What the properties select, in lower case. */
  Map<NamePart, String> selected() {
    Map<NamePart, String> parts = new EnumMap<>(NamePart.class);
    selectors.forEach((part, by) -> parts.put(part, by.value().toLowerCase(Locale.ROOT)));
    return parts;
  }

  private void take(String key, String value) {
    NamePart part = dialect.selectedBy(key);
    String name = JdbcProperties.firstName(value);
    if (part != null && !name.isEmpty()) {
      selectors.put(part, new Selector(key, name));
    } else if (key.equalsIgnoreCase("user")) {
      user = name;
    } else if (key.equals("options") && !selectors.containsKey(NamePart.SCHEMA)) {
      take("currentSchema", JdbcProperties.searchPath(value));
    }
  }

  /** The URL with nothing but those parts. */
  @Override
  public String toString() {
    return prefix
        + target
        + (selectors.isEmpty() ? "" : opener)
        + selectors.values().stream()
            .map(selector -> selector.key() + "=" + selector.value())
            .collect(joining(JdbcProperties.separator(opener)));
  }
}
