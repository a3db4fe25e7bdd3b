package com.invaract.contract.spi.url;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The servers that a JDBC URL reaches.
 *
 * @param addresses each as {@code host}, or {@code host:port} when the port is not the default
 * @param written the hosts as they stand before the properties
 * @param byProperty whether a property gives the host or the port
 * @param isEmbedded whether the one address is a file or a name in memory
 */
record JdbcServers(List<String> addresses, String written, boolean byProperty, boolean isEmbedded) {
  private static final Pattern HOST_OR_PORT = Pattern.compile("\\[[\\da-f:.%]++]|[^:,\\[\\]]++");
  private static final Pattern ORACLE_PROTOCOL = Pattern.compile("^(?:tcps?:|ldaps?:)?(?://)?");
  private static final Pattern ORACLE_SID = Pattern.compile("([^/]*):(?!\\d+$)([^/:\\]]++)");
  private static final Pattern NAMED_INSTANCE = Pattern.compile("\\\\([^:]*+)");
  private static final Pattern ATHENA_ENDPOINT =
      Pattern.compile("athena\\.([\\w-]+)\\.amazonaws\\.com(?::443)?");

  /** Reads the URL's target, and adds what else it names to {@code parts}, where they lack it. */
  static JdbcServers of(JdbcUrl url, Map<NamePart, String> parts) {
    JdbcDialect dialect = url.dialect;
    String target = url.target.toLowerCase(Locale.ROOT);
    if (url.form == JdbcSyntax.Form.OPAQUE) {
      if (dialect != JdbcDialect.POSTGRESQL && dialect != JdbcDialect.DERBY) {
        String place = url.target.replaceFirst("^:", "");
        return new JdbcServers(List.of(place), place, false, true);
      }
      target = target.replaceFirst("^:", "/");
    } else if (dialect == JdbcDialect.BIGQUERY) {
      // Every endpoint serves every project.
      target = "";
    } else if (JdbcSyntax.CLUSTER_AND_REGION.matcher(url.prefix + target).matches()) {
      // The region counts as the instance.
      target = target.replace(':', '\\');
    } else if (url.form == JdbcSyntax.Form.ORACLE) {
      target = ORACLE_PROTOCOL.matcher(target).replaceFirst("");
      Matcher sid = ORACLE_SID.matcher(target);
      target = sid.matches() ? sid.group(1) + "/" + sid.group(2) : target;
      target = target.replaceFirst(":(dedicated|shared|pooled)\\b", "");
    }
    String[] pieces = target.split("/", dialect == JdbcDialect.TRINO ? 3 : 2);
    for (int i = 1; i < pieces.length && !pieces[i].isEmpty(); i++) {
      parts.putIfAbsent(i == 1 ? dialect.pathPart() : NamePart.SCHEMA, pieces[i]);
    }
    String host = parts.remove(NamePart.HOST);
    String port = parts.remove(NamePart.PORT);
    String hosts = withoutInstance(pieces[0], parts);
    // A host's port stays when a property replaces only its name.
    String reached =
        host == null ? hosts : withoutInstance(host, parts) + hosts.replaceFirst("^[^:]*", "");
    return new JdbcServers(
        port == null
            ? addresses(reached, dialect.defaultPort, dialect)
            : addresses(reached.replaceAll(":\\d+(?=,|$)", ""), port, dialect),
        hosts,
        host != null || port != null,
        false);
  }

  /** Whether a declaration of these servers is met by a job that reaches {@code actual}. */
  boolean include(JdbcServers actual) {
    return addresses.stream().anyMatch(actual.addresses::contains)
        || (!byProperty && written.equals(actual.written));
  }

  private static String withoutInstance(String hosts, Map<NamePart, String> parts) {
    Matcher instance = ATHENA_ENDPOINT.matcher(hosts);
    if (instance.matches() || instance.usePattern(NAMED_INSTANCE).find(0)) {
      parts.putIfAbsent(NamePart.INSTANCE, instance.group(1));
      return instance.replaceFirst("");
    }
    return hosts;
  }

  private static List<String> addresses(String hosts, String port, JdbcDialect dialect) {
    List<String> words = HOST_OR_PORT.matcher(hosts).results().map(MatchResult::group).toList();
    if (words.isEmpty() && (dialect == JdbcDialect.ATHENA || dialect == JdbcDialect.BIGQUERY)) {
      return List.of("");
    }
    if (words.stream().allMatch(JdbcServers::isPort)) {
      return List.of(address("localhost", words.isEmpty() ? port : words.get(0), dialect));
    }
    // A descriptor may give each port before its host.
    int toPort = isPort(words.get(0)) ? -1 : 1;
    List<String> addresses = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      if (!isPort(words.get(i))) {
        boolean hasPort = i + toPort < words.size() && isPort(words.get(i + toPort));
        addresses.add(address(words.get(i), hasPort ? words.get(i + toPort) : port, dialect));
      }
    }
    return addresses;
  }

  private static String address(String host, String port, JdbcDialect dialect) {
    return port.equals(dialect.defaultPort) ? host : host + ":" + port;
  }

  private static boolean isPort(String word) {
    return word.chars().allMatch(Character::isDigit);
  }
}
