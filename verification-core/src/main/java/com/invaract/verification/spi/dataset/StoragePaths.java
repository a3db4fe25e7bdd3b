package com.invaract.verification.spi.dataset;

import com.invaract.contract.DataType;
import com.invaract.contract.spi.pattern.LocationPatterns;
import com.invaract.contract.spi.url.SafeUrls;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Normalizes the different spellings of a directory to one address. */
public final class StoragePaths {
  public static final String LOCAL = "file:";

  private static final String DBFS = "dbfs:";
  private static final Pattern USER_AND_PASSWORD = Pattern.compile("(?s)^[^:@?]*+:.*@");
  private static final Pattern SCHEME_WITH_TLS = Pattern.compile("^(abfs|wasb)s?:");

  private StoragePaths() {}

  /** The address of an unescaped path. */
  public static Address.Storage address(String scheme, @Nullable String authority, String path) {
    if (authority == null || authority.isEmpty() || scheme.equalsIgnoreCase("file")) {
      return new Address.Storage(rootOf(scheme, ""), segments(SafeUrls.withoutQuery(path)));
    }
    // A slash in a secret key makes Hadoop take the rest of the key for the start of the path.
    String safe =
        SafeUrls.hostAndPath(
            scheme,
            (path.contains("@") && !authority.contains("/")
                    ? authority
                    : USER_AND_PASSWORD.matcher(authority).replaceFirst(""))
                + path);
    int slash = (safe + "/").indexOf('/');
    return new Address.Storage(
        rootOf(scheme, safe.substring(0, slash)), segments(safe.substring(slash)));
  }

  public static String root(String scheme, @Nullable String authority) {
    return address(scheme, authority, "").root();
  }

  /**
   * Every address of the same directory, the usual one first. An address keeps the scheme that the
   * job gave, because only that one is sure to reach the directory.
   */
  public static List<Address.Storage> spellings(Address.Storage address) {
    String root = address.root();
    List<String> segments = address.segments();
    Matcher azure = SCHEME_WITH_TLS.matcher(root);
    if (azure.find()) {
      return List.of(
          new Address.Storage(azure.replaceFirst("$1s:"), segments),
          new Address.Storage(azure.replaceFirst("$1:"), segments));
    }
    if (root.equals(DBFS)) {
      List<String> mounted = Stream.concat(Stream.of("dbfs"), segments.stream()).toList();
      return List.of(address, new Address.Storage(LOCAL, mounted));
    }
    return root.equals(LOCAL) && !segments.isEmpty() && segments.get(0).equals("dbfs")
        ? List.of(new Address.Storage(DBFS, segments.subList(1, segments.size())), address)
        : List.of(address);
  }

  /** An OCI root with only its namespace, which is how release 0.1.0 drafted it. */
  static String withoutBucket(String root) {
    return root.startsWith("oci://") && root.contains("@")
        ? "oci://" + root.substring(root.indexOf('@') + 1)
        : root;
  }

  private static String rootOf(String scheme, String authority) {
    String kind = scheme.toLowerCase(Locale.ROOT);
    if (kind.equals("s3a") || kind.equals("s3n")) {
      kind = "s3";
    }
    String host = authority.toLowerCase(Locale.ROOT);
    if (kind.equals("hdfs") && host.endsWith(":8020")) {
      host = host.substring(0, host.length() - ":8020".length());
    }
    return kind + (host.isEmpty() ? ":" : "://" + host);
  }

  /** The parts of a path, with {@code .}, {@code ..} and repeated slashes resolved. */
  static List<String> segments(String path) {
    List<String> segments = new ArrayList<>();
    for (int start = 0; start < path.length(); ) {
      int end = path.indexOf('/', start);
      String segment = path.substring(start, end < 0 ? path.length() : end);
      start += segment.length() + 1;
      if (segment.equals("..")) {
        if (!segments.isEmpty()) {
          segments.remove(segments.size() - 1);
        }
      } else if (!segment.isEmpty() && !segment.equals(".")) {
        segments.add(segment);
      }
    }
    return List.copyOf(segments);
  }

  /** The directory that a pattern which ends in {@code **} takes whole; else the same path. */
  public static List<String> withoutAllBelow(List<String> segments) {
    int end = segments.size();
    while (end > 0 && segments.get(end - 1).equals(LocationPatterns.ALL_BELOW)) {
      end--;
    }
    return segments.subList(0, end);
  }

  public static boolean isPartitionDirectory(String segment) {
    return segment.indexOf('=') > 0;
  }

  /** The columns that the {@code name=value} directories among these segments stand for. */
  public static List<DataType.Member> directoryColumns(List<String> segments) {
    List<DataType.Member> columns = new ArrayList<>();
    for (String segment : segments) {
      if (isPartitionDirectory(segment)) {
        int equals = segment.indexOf('=');
        boolean isNull = segment.substring(equals + 1).equals("__HIVE_DEFAULT_PARTITION__");
        columns.add(new DataType.Member(segment.substring(0, equals), DataType.Family.ANY, isNull));
      }
    }
    return columns;
  }
}
