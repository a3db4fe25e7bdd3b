package com.invaract.contract.spi.url;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A JDBC URL cut into its prefix and the rest, without the user and password between them.
 *
 * @param rest the server, the database and the properties, which may still hold secrets
 * @param user the name that stood before an Oracle URL's password; else empty
 */
record JdbcSyntax(Form form, String prefix, String rest, String user) {
  enum Form {
    /** {@code jdbc:driver://host/database} */
    NETWORK,
    /** {@code jdbc:oracle:thin:user/password@target} */
    ORACLE,
    /** {@code jdbc:driver:anything} */
    OPAQUE
  }

  private static final Pattern ORACLE = Pattern.compile("(?i)(?:[\\w-]++:){0,4}?oracle:\\w++:");
  private static final Pattern NETWORK =
      Pattern.compile("(?i)(?:[\\w+.${}-]*+:){1,6}//(?:https?://)?");
  private static final Pattern OPAQUE =
      Pattern.compile(
          "(?i)(?:(?:embedded:)?jdbc[\\w-]*+:(?:(?:otel|p6spy|log4jdbc|tracing):)?[\\w+-]*+)?");
  private static final Pattern PROPERTY = Pattern.compile("(?:^|[?;#&,:/(])[\\w. -]++=");
  private static final Pattern PROPERTY_OR_QUERY =
      Pattern.compile(PROPERTY.pattern() + "|^[^/]*+/[^?]*+\\?");
  private static final Pattern PROPERTY_PAST_USER = Pattern.compile("[?;(][\\w. -]++=");
  private static final Pattern PROPERTIES = Pattern.compile("[?;#]|(?:^|[:/,&])[^:/,&=?;#]*+=");
  private static final Pattern DESCRIPTOR = Pattern.compile("(?i)\\s*+\\[?(?:address=)?\\(");
  private static final Pattern DESCRIPTOR_PART =
      Pattern.compile("(?i)[(,]\\s*+(?:host|port|service_name|sid)\\s*+=\\s*+([\\w.${}-]++)");
  private static final Pattern AFTER_DESCRIPTOR =
      Pattern.compile("\\)]?(/[\\w${}-]++)?([?;].*+)?$");

  /** Redshift's IAM form has a region where others have a port. */
  static final Pattern CLUSTER_AND_REGION =
      Pattern.compile("(?i)(.*redshift:iam://[\\w${}-]++):[a-z]{2}(?:-[a-z]++){1,2}-\\d(?=/|$).*+");

  static JdbcSyntax of(String url) {
    String text = url.strip();
    Matcher prefix = ORACLE.matcher(text);
    if (prefix.lookingAt()) {
      String rest = text.substring(prefix.end()).replaceAll("\"[^\"]*+\"", "");
      int at = rest.indexOf('@');
      return new JdbcSyntax(
          Form.ORACLE,
          prefix.group().toLowerCase(Locale.ROOT) + "@",
          at < 0 ? "" : pastOracleUser(rest.substring(at + 1)),
          rest.substring(0, Math.max(0, Math.min(at, rest.indexOf('/')))));
    }
    if (prefix.usePattern(NETWORK).lookingAt()) {
      String rest = text.substring(prefix.end());
      String host = UserInfo.strip(rest, PROPERTY_OR_QUERY);
      return new JdbcSyntax(
          Form.NETWORK,
          lowerCase(prefix.group()),
          host.equals(rest) ? rest : UserInfo.strip(host, PROPERTY_PAST_USER),
          "");
    }
    int end = prefix.usePattern(OPAQUE).lookingAt() ? prefix.end() : 0;
    String rest = text.substring(end);
    int at = SafeUrls.before(PROPERTY, rest).lastIndexOf('@');
    return new JdbcSyntax(
        Form.OPAQUE, text.substring(0, end), at < 0 ? rest : ":" + rest.substring(at), "");
  }

  JdbcSyntax withRest(String other) {
    return new JdbcSyntax(form, prefix, other, user);
  }

  /** The server and database, which are safe to show. A descriptor becomes {@code host:port}. */
  String target() {
    if (isDescriptor()) {
      Matcher after = AFTER_DESCRIPTOR.matcher(rest);
      return DESCRIPTOR_PART
              .matcher(rest)
              .results()
              .map(part -> lowerCase(part.group(1)))
              .collect(joining(":"))
          + (after.find() && after.group(1) != null ? after.group(1) : "");
    }
    String target = SafeUrls.before(PROPERTIES, rest).replaceFirst("(?<!/)/++$", "");
    if (form != Form.NETWORK) {
      return target;
    }
    if (!CLUSTER_AND_REGION.matcher(prefix + target).lookingAt()) {
      target = UserInfo.withoutStrayPassword(target);
    }
    int slash = target.indexOf('/');
    return slash < 0
        ? lowerCase(target)
        : lowerCase(target.substring(0, slash)) + target.substring(slash);
  }

  /** The properties, with the character that opens them, if there is one. */
  String properties() {
    if (isDescriptor()) {
      Matcher after = AFTER_DESCRIPTOR.matcher(rest);
      return after.find() && after.group(2) != null ? after.group(2) : "";
    }
    return rest.substring(SafeUrls.before(PROPERTIES, rest).length());
  }

  private boolean isDescriptor() {
    return DESCRIPTOR.matcher(rest).lookingAt();
  }

  /** Skips the rest of a password that has an {@code @} of its own. */
  private static String pastOracleUser(String text) {
    return text.substring(SafeUrls.before(PROPERTY_PAST_USER, text).lastIndexOf('@') + 1);
  }

  /** The name of a variable keeps its case. */
  private static String lowerCase(String text) {
    return text.contains("${") ? text : text.toLowerCase(Locale.ROOT);
  }
}
