package com.invaract.enforcement.internal.source;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.Contract;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What {@code registry://id@version} asks for. */
public record RegistryReference(String id, String version) {
  private static final String LATEST = "latest";
  private static final String SEGMENT = "([\\p{L}\\p{N}_][\\p{L}\\p{N}_.+-]*)";
  private static final Pattern FORM =
      Pattern.compile("(?i)registry://" + SEGMENT + "(?:@" + SEGMENT + ")?");

  static Optional<RegistryReference> parse(String text) {
    Matcher parts = FORM.matcher(text);
    return parts.matches()
        ? Optional.of(
            new RegistryReference(parts.group(1), requireNonNullElse(parts.group(2), LATEST)))
        : Optional.empty();
  }

  String path() {
    return "contracts/" + id + "/versions/" + version;
  }

  boolean names(Contract contract) {
    return id.equals(contract.id())
        && (version.equals(LATEST) || plain(version).equals(plain(contract.version())));
  }

  /** 1.2, 1.2.0 and v1.2.0 are one version. */
  private static String plain(String version) {
    return version.replaceFirst("^v?(\\d+\\.\\d+)(?:\\.0$)?", "$1");
  }
}
