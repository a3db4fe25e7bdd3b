package com.invaract.contract.spi.url;

import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps the parts of a URL that name a dataset or a service, and drops the rest. What is left names
 * the same thing, so it can stand in a contract.
 */
public final class SafeUrls {
  private static final Pattern SCHEMES =
      Pattern.compile("(?i)(k8s://|kafka://(?=\\w+://))?([\\w+.${}-]*+):?//");
  private static final Pattern NEXT_URL = Pattern.compile(",(?=\\s*+\\w++://)");
  private static final Pattern PATH_OR_QUERY = Pattern.compile("/|[?;#][\\w.-]++=");
  private static final Pattern BARE_USER = Pattern.compile("^[\\w.-]++:(?!/)[^@\\s]*+@");
  private static final Pattern BUCKET_USER =
      Pattern.compile("(?s)^[^/:@]*+:.*?@(?=[a-z0-9][a-z0-9._-]{2,}+(?:[/?]|$))");
  private static final Pattern CONTAINER =
      Pattern.compile("[\\w${}.-]++@[^/:@]*+(?::\\d+)?(?:/|$)");
  private static final Pattern QUERY = Pattern.compile("[?#]");
  private static final Pattern PARAMETERS = Pattern.compile("[?;#]");

  /** A file's name may hold these characters too, so only a query or a secret's key is cut. */
  private static final Pattern FILE_PARAMETERS =
      Pattern.compile(
          "(?i)\\?[^/?=]*+=|[;#](?=[\\w.-]*+=)[\\w.-]*?(?:pass|pwd|secret|token|key|sig|credential)");

  private static final Pattern URL_IN_TEXT =
      Pattern.compile(
          "(?i)(?:\\bjdbc[\\w-]{0,30}:|(?<![\\w+.-])[\\w+.-]++://)"
              + "(?:\\{[^{}]*+}|(?<=[/=])\"[^\"]*+\"|(?<==)'[^']*+'|(?![.,:;)'\"]{1,3}(?:\\s|$))\\S)++");

  /** File systems that name a bucket or container where others name a user. */
  private static final Set<String> WITH_CONTAINER = Set.of("abfs", "abfss", "wasb", "wasbs", "oci");

  /** File systems whose host is a bucket, which has no port. */
  private static final Set<String> WITH_BUCKET = Set.of("s3", "s3a", "s3n", "gs", "oss", "obs");

  /** Schemes whose paths are no file names. */
  private static final Set<String> SERVICES =
      Set.of("http", "https", "thrift", "kafka", "spark", "sc");

  private SafeUrls() {}

  /** A dataset's location. */
  public static String location(String location) {
    return JdbcUrl.isJdbc(location) ? JdbcLocation.parse(location).toString() : plain(location);
  }

  /** The address of a service, or a comma list of them. */
  public static String service(String address) {
    return JdbcUrl.isJdbc(address) ? JdbcUrl.parse(address).toString() : plain(address);
  }

  /** A message, with each URL in it made safe. */
  public static String inText(String text) {
    return text.indexOf(':') < 0 ? text : URL_IN_TEXT.matcher(text).replaceAll(SafeUrls::quoted);
  }

  /** What follows {@code scheme://}, without a user, a password or a query. */
  public static String hostAndPath(String scheme, String rest) {
    String kind = scheme.toLowerCase(Locale.ROOT);
    if (kind.equals("file") || (WITH_CONTAINER.contains(kind) && hasContainer(rest))) {
      return withoutQuery(rest);
    }
    String text = WITH_BUCKET.contains(kind) ? BUCKET_USER.matcher(rest).replaceFirst("") : rest;
    text = UserInfo.withoutStrayPassword(UserInfo.strip(text, PATH_OR_QUERY));
    if (SERVICES.contains(kind)) {
      return before(PARAMETERS, text);
    }
    String host = before(PATH_OR_QUERY, text);
    return text.startsWith("/", host.length()) ? withoutQuery(text) : before(QUERY, host);
  }

  /** A path without the signature or token that follows it. */
  public static String withoutQuery(String path) {
    return path.indexOf('?') < 0 && path.indexOf(';') < 0 && path.indexOf('#') < 0
        ? path
        : before(FILE_PARAMETERS, path);
  }

  private static boolean hasContainer(String rest) {
    return CONTAINER.matcher(before(PARAMETERS, rest)).lookingAt();
  }

  private static String plain(String text) {
    StringJoiner list = new StringJoiner(",");
    for (String url : NEXT_URL.split(text, -1)) {
      list.add(one(url.strip()));
      if (PARAMETERS.matcher(url).find()) {
        // What follows may be the rest of a parameter's value.
        break;
      }
    }
    return list.toString();
  }

  private static String one(String url) {
    Matcher scheme = SCHEMES.matcher(url);
    return scheme.lookingAt()
        ? scheme.group() + hostAndPath(scheme.group(2), url.substring(scheme.end()))
        : withoutQuery(BARE_USER.matcher(url).replaceFirst(""));
  }

  private static String quoted(MatchResult url) {
    return Matcher.quoteReplacement(service(url.group()));
  }

  static String before(Pattern end, String text) {
    Matcher found = end.matcher(text);
    return found.find() ? text.substring(0, found.start()) : text;
  }
}
