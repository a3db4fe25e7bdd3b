package com.invaract.contract.spi;

import java.util.Locale;
import java.util.Optional;

/** The ways in which people spell a flag. */
public final class Booleans {
  private Booleans() {}

  /** {@code true}, {@code yes}, {@code on} and their opposites, in any case. */
  public static Optional<Boolean> parse(String text) {
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> Optional.of(true);
      case "false", "no", "off" -> Optional.of(false);
      default -> Optional.empty();
    };
  }

  /** {@code "true"} or {@code "false"} for a flag; other text as it is. */
  public static String normalize(String text) {
    return parse(text).map(String::valueOf).orElse(text);
  }
}
