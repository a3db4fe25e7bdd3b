package com.invaract.verification.spi.dataset;

import com.invaract.contract.spi.url.DottedNames;
import com.invaract.contract.spi.url.JdbcLocation;
import com.invaract.contract.spi.url.JdbcName;
import com.invaract.contract.spi.url.JdbcUrl;
import com.invaract.contract.spi.url.SafeUrls;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a declared location, once its variables and references are filled in. */
public final class Locations {
  private static final Pattern SCHEME =
      Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]+):(/.*)", Pattern.DOTALL);
  private static final Pattern LISTENER_OR_SPACE = Pattern.compile("(?:^|(?<=,))\\s*+\\w++://|\\s");
  private static final String KAFKA = "kafka://";

  private Locations() {}

  public static Location parse(String declared) {
    String text = declared.strip();
    if (JdbcUrl.isJdbc(text)) {
      JdbcLocation jdbc = JdbcLocation.parse(text);
      return new Location.Jdbc(new Address.Jdbc(jdbc.url().toString(), jdbc.table()), jdbc.name());
    }
    text = shown(text);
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
    return new Location.Name(segments, text.contains("/") ? List.of() : DottedNames.parts(text));
  }

  /** The location as it was typed, less any part of it that may be a secret. */
  public static String shown(String declared) {
    return SafeUrls.location(declared);
  }

  /** The address of a catalog service, or a comma list of them, without credentials. */
  public static String service(String address) {
    return SafeUrls.service(address);
  }

  /** A text that is equal for the spellings of one address. */
  public static String usualSpelling(Address address) {
    if (address instanceof Address.Storage storage) {
      return StoragePaths.spellings(storage).get(0).toString();
    }
    return (address instanceof Address.Jdbc jdbc && jdbc.table() != null)
        ? JdbcName.of(JdbcUrl.parse(jdbc.url()), jdbc.table(), jdbc.usersSchema()).toString()
        : address.toString().toLowerCase(Locale.ROOT);
  }

  /** How fingerprints spell a dataset that the contract doesn't declare. It must never change. */
  public static String inFingerprint(Address address) {
    if (address instanceof Address.Storage storage) {
      List<String> dataset = storage.segments().stream().takeWhile(s -> !s.contains("=")).toList();
      return new Address.Storage(StoragePaths.withoutBucket(storage.root()), dataset).toString();
    }
    return address instanceof Address.Jdbc jdbc
        ? new Address.Jdbc(JdbcUrl.parse(jdbc.url()).inFingerprint(), jdbc.table()).toString()
        : address.toString();
  }

  /** {@code host:port} entries of a bootstrap list, without any listener prefix or credentials. */
  public static List<String> servers(String bootstrap) {
    return Arrays.stream(
            SafeUrls.hostAndPath("kafka", LISTENER_OR_SPACE.matcher(bootstrap).replaceAll(""))
                .split(","))
        .map(server -> server.toLowerCase(Locale.ROOT))
        .filter(server -> !server.isEmpty())
        .toList();
  }

  private static Location uri(String scheme, String rest) {
    String authority = "";
    String path = rest;
    if (rest.startsWith("//")) {
      String whole = rest.substring(2);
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

  private static Location topic(String rest) {
    String plain = rest.replaceFirst("(?<!/)/++$", "");
    int slash = plain.lastIndexOf('/');
    return new Location.Topic(
        servers(plain.substring(0, Math.max(slash, 0))), plain.substring(slash + 1));
  }
}
