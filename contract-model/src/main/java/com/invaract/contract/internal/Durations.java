package com.invaract.contract.internal;

import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time as a contract spells them: {@code 90m}, {@code 24h}, {@code 7d} or ISO 8601. */
public final class Durations {
  /** Keeps the arithmetic on timestamps far from overflow. */
  private static final Duration LONGEST = Duration.ofDays(365_000);

  private static final Pattern SHORT = Pattern.compile("([0-9]{1,12}) ?([smhd])");
  private static final Pattern WEEKS = Pattern.compile("p([0-9]{1,9})w");

  private Durations() {}

  /** Empty unless it is a positive length of time. Months and years have no fixed length. */
  public static Optional<Duration> parse(String text) {
    String iso = text.strip().toLowerCase(Locale.ROOT);
    Matcher brief = SHORT.matcher(iso);
    Matcher weeks = WEEKS.matcher(iso);
    if (brief.matches()) {
      iso = (brief.group(2).equals("d") ? "p" : "pt") + brief.group(1) + brief.group(2);
    } else if (weeks.matches()) {
      iso = "p" + 7 * Long.parseLong(weeks.group(1)) + "d";
    }
    try {
      return Optional.of(Duration.parse(iso))
          .filter(time -> time.compareTo(Duration.ZERO) > 0 && time.compareTo(LONGEST) <= 0);
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }
}
