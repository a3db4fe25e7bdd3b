package com.invaract.verification.internal.identity;

import com.invaract.contract.DataType;
import com.invaract.verification.internal.facts.Address;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Brings the spellings of one directory to one address. */
public final class StoragePaths {
  public static final String LOCAL = "file:";

  private static final Pattern QUERY = Pattern.compile("\\?[\\w-]+=.*", Pattern.DOTALL);
  private static final Pattern SECRET_KEY = Pattern.compile("^[^/:@]*:(?!\\d+/)[^@]*@");

  private StoragePaths() {}

  /** The address of an unescaped path. */
  public static Address.Storage address(String scheme, @Nullable String authority, String path) {
    // A query can only be a signature or a token: no file system takes it as part of a name.
    String plain = path.indexOf('?') < 0 ? path : QUERY.matcher(path).replaceFirst("");
    return new Address.Storage(root(scheme, authority), segments(plain));
  }

  public static String root(String scheme, @Nullable String authority) {
    String kind = scheme.toLowerCase(Locale.ROOT);
    if (kind.equals("file")) {
      return LOCAL;
    }
    if (kind.equals("s3a") || kind.equals("s3n")) {
      kind = "s3";
    }
    String host =
        authority == null ? "" : QUERY.matcher(authority).replaceFirst("").toLowerCase(Locale.ROOT);
    int at = host.lastIndexOf('@');
    // Azure names a container where others name a user.
    boolean container =
        (kind.startsWith("abfs") || kind.startsWith("wasb")) && host.lastIndexOf(':', at) < 0;
    if (at >= 0 && !container) {
      host = host.substring(at + 1);
    }
    if (kind.equals("hdfs") && host.endsWith(":8020")) {
      host = host.substring(0, host.length() - ":8020".length());
    }
    return kind + (host.isEmpty() ? ":" : "://" + host);
  }

  /** Drops a leading {@code key:secret@}, whose secret may hold slashes. */
  static String withoutSecretKey(String scheme, String authorityAndPath) {
    return scheme.equalsIgnoreCase("file")
        ? authorityAndPath
        : SECRET_KEY.matcher(authorityAndPath).replaceFirst("");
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
