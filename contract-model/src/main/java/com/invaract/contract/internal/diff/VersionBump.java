package com.invaract.contract.internal.diff;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.ContractCompatibility.Level;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks that a version number went up as far as the changes require. */
public final class VersionBump {
  private static final Pattern FORM = Pattern.compile("v?(\\d+)\\.(\\d+)(?:\\.(\\d+))?");

  private VersionBump() {}

  private record Version(BigInteger major, BigInteger minor, BigInteger patch) {
    static final Comparator<Version> ORDER =
        Comparator.comparing(Version::major)
            .thenComparing(Version::minor)
            .thenComparing(Version::patch);

    static Optional<Version> parse(String text) {
      Matcher parts = FORM.matcher(text);
      return parts.matches()
          ? Optional.of(
              new Version(
                  new BigInteger(parts.group(1)),
                  new BigInteger(parts.group(2)),
                  new BigInteger(requireNonNullElse(parts.group(3), "0"))))
          : Optional.empty();
    }

    Version next(Level level) {
      return switch (level) {
        case BREAKING -> new Version(major.add(BigInteger.ONE), BigInteger.ZERO, BigInteger.ZERO);
        case MINOR -> new Version(major, minor.add(BigInteger.ONE), BigInteger.ZERO);
        case PATCH -> new Version(major, minor, patch.add(BigInteger.ONE));
      };
    }

    @Override
    public String toString() {
      return major + "." + minor + "." + patch;
    }
  }

  /** What is wrong with going from one version to the other, given the greatest change. */
  public static Optional<String> fault(String from, String to, Optional<Level> level) {
    if (level.isEmpty() && from.equals(to)) {
      return Optional.empty();
    }
    Optional<Version> older = Version.parse(from);
    Optional<Version> newer = Version.parse(to);
    if (older.isEmpty() || newer.isEmpty()) {
      return Optional.of(
          "version '%s' is not MAJOR.MINOR[.PATCH], so the bump can't be checked"
              .formatted(older.isEmpty() ? from : to));
    }
    Version least = level.map(older.get()::next).orElse(older.get());
    if (Version.ORDER.compare(newer.get(), least) >= 0) {
      return Optional.empty();
    }
    if (level.isEmpty()) {
      return Optional.of("the version goes back from " + from + " to " + to);
    }
    return Optional.of(
        "a %s change to %s needs version %s or later, not %s"
            .formatted(level.get().name().toLowerCase(Locale.ROOT), from, least, to));
  }
}
