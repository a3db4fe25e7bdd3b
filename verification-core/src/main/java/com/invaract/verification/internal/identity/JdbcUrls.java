package com.invaract.verification.internal.identity;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Takes credentials and properties off JDBC URLs. Drivers spell secrets in many ways, so this keeps
 * only what is known to name the database, instead of removing what is known to be secret.
 */
public final class JdbcUrls {
  private static final Pattern ORACLE = Pattern.compile("(?i)^jdbc:oracle:\\w+:");
  private static final Pattern DESCRIPTOR_PART =
      Pattern.compile("(?i)[(,]\\s*(host|port|service_name|sid)\\s*=\\s*([\\w.-]+)");
  private static final Pattern DATABASE_AFTER_DESCRIPTOR =
      Pattern.compile("\\)]?(/[\\w$-]+)(?:[?;][^)]*)?$");
  private static final Pattern TAIL = Pattern.compile("(?s)([?;#]|[:/,&][^:/,&=?;#]*=).*");
  private static final Pattern NOT_A_PORT =
      Pattern.compile("(//[^/:\\[]*):(?!\\d+(?:[/,:]|$))(?s).*");
  private static final Pattern DATABASE =
      Pattern.compile("(?i);\\s*database(?:Name)?\\s*=\\s*([^;{}]+)");
  private static final Pattern CREATE = Pattern.compile("(?i);create=(true|false)");

  private JdbcUrls() {}

  /** The URL without credentials or properties. */
  public static String bare(String url) {
    String text = url.strip();
    Matcher oracle = ORACLE.matcher(text);
    if (oracle.find()) {
      return oracle.group().toLowerCase(Locale.ROOT)
          + "@"
          + oracleTarget(text.substring(oracle.end()));
    }
    int hosts = text.indexOf("//") + 2;
    if (hosts > 1
        && text.substring(0, hosts).chars().noneMatch(c -> c == ';' || c == '?' || c == '=')) {
      String prefix = text.substring(0, hosts).toLowerCase(Locale.ROOT);
      String rest = text.substring(hosts);
      if (rest.matches("(?is)\\[?(address=)?\\(.*")) {
        Matcher database = DATABASE_AFTER_DESCRIPTOR.matcher(rest);
        return prefix + descriptor(rest) + (database.find() ? database.group(1) : "");
      }
      return NOT_A_PORT.matcher(prefix + lowerCaseHost(cut(withoutUser(rest)))).replaceFirst("$1");
    }
    return cut(text).replaceFirst(":[^:]*@", ":@");
  }

  /** As {@link #bare}, but keeps the property with which SQL Server and Derby name a database. */
  public static String withDatabase(String url) {
    Matcher database = DATABASE.matcher(withoutQuoted(url));
    return bare(url) + (database.find() ? ";databaseName=" + database.group(1).strip() : "");
  }

  /** How the database of an embedded metastore is shown. */
  public static String ofMetastore(String url) {
    Matcher create = CREATE.matcher(url);
    return withDatabase(url) + (create.find() ? create.group() : "");
  }

  private static String oracleTarget(String rest) {
    String unquoted = rest.replaceAll("\"[^\"]*\"", "");
    int property = unquoted.indexOf('?');
    int at =
        unquoted.lastIndexOf(
            '@', property < 0 || unquoted.indexOf('@') > property ? unquoted.length() : property);
    if (at < 0) {
      return "";
    }
    String target = unquoted.substring(at + 1);
    return target.startsWith("(") ? descriptor(target) : cut(target);
  }

  private static String descriptor(String text) {
    return DESCRIPTOR_PART
        .matcher(text)
        .results()
        .map(part -> part.group(2).toLowerCase(Locale.ROOT))
        .collect(joining(":"));
  }

  private static String withoutUser(String rest) {
    int authorityEnd = firstOf(rest, "/?;");
    // An "@" in a property, as in user=me@corp, comes after that property's "=".
    int at =
        Math.max(rest.lastIndexOf('@', authorityEnd), rest.lastIndexOf('@', firstOf(rest, "=")));
    return rest.substring(at + 1);
  }

  private static String cut(String text) {
    return TAIL.matcher(text).replaceFirst("").replaceFirst("/+$", "");
  }

  private static String lowerCaseHost(String rest) {
    int end = firstOf(rest, "/");
    return rest.substring(0, end).toLowerCase(Locale.ROOT) + rest.substring(end);
  }

  private static String withoutQuoted(String url) {
    return url.replaceAll("\\{[^}]*}", "");
  }

  private static int firstOf(String text, String characters) {
    for (int i = 0; i < text.length(); i++) {
      if (characters.indexOf(text.charAt(i)) >= 0) {
        return i;
      }
    }
    return text.length();
  }
}
