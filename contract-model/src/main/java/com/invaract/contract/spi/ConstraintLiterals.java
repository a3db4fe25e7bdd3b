package com.invaract.contract.spi;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Family;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The one grammar for the values and bounds of constraints. Validation, diff and proofs use it. */
public final class ConstraintLiterals {
  /** No type has numbers this long, large or fine, and arithmetic on them would not end. */
  private static final int MOST_DIGITS = 1_400;

  private static final Pattern TIME =
      Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?:[T ](\\d\\d:\\d\\d[\\d:.]*) ?([^\\d\\s]\\S*)?)?");

  private ConstraintLiterals() {}

  /**
   * The place of a value in its type's order: a number itself, a date's epoch day, or a timestamp's
   * epoch microsecond, in UTC when the text has no zone. It may have a fraction, or lie outside the
   * type. Empty for text of another type, and for a type that has no such order.
   */
  public static Optional<BigDecimal> ordinal(String text, DataType type) {
    try {
      if (type.equals(Types.DATE)) {
        return Optional.of(BigDecimal.valueOf(LocalDate.parse(text.strip()).toEpochDay()));
      }
      if (Types.accepts(Family.DATETIME, type, CaseSensitivity.EXACT)) {
        return micros(text.strip(), !type.equals(Types.TIMESTAMP_NTZ));
      }
      return Types.accepts(Family.NUMBER, type, CaseSensitivity.EXACT)
              && text.length() <= MOST_DIGITS
          ? Optional.of(new BigDecimal(text.strip()))
              .filter(number -> Math.abs((long) number.scale()) <= MOST_DIGITS)
          : Optional.empty();
    } catch (NumberFormatException | DateTimeException notOfThisType) {
      return Optional.empty();
    }
  }

  /** NaN or an infinity, in Spark's or YAML's spelling. */
  public static Optional<Double> nonFinite(String text) {
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "nan", ".nan" -> Optional.of(Double.NaN);
      case "inf", ".inf", "infinity", "+inf", "+.inf", "+infinity" ->
          Optional.of(Double.POSITIVE_INFINITY);
      case "-inf", "-.inf", "-infinity" -> Optional.of(Double.NEGATIVE_INFINITY);
      default -> Optional.empty();
    };
  }

  private static Optional<BigDecimal> micros(String text, boolean mayHaveZone) {
    Matcher parts = TIME.matcher(text);
    if (!parts.matches() || (parts.group(3) != null && !mayHaveZone)) {
      return Optional.empty();
    }
    Instant instant =
        LocalDate.parse(parts.group(1))
            .atTime(LocalTime.parse(requireNonNullElse(parts.group(2), "00:00")))
            .atZone(ZoneId.of(requireNonNullElse(parts.group(3), "Z")))
            .toInstant();
    BigDecimal seconds = BigDecimal.valueOf(instant.getEpochSecond());
    return Optional.of(seconds.movePointRight(6).add(BigDecimal.valueOf(instant.getNano(), 3)));
  }
}
