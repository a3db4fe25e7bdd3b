package com.invaract.verification.internal.proof;

import com.invaract.contract.DataType;
import com.invaract.contract.internal.Types;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the text of a constraint's values and bounds in the type of the column it is on. */
public final class ConstraintValues {
  /** No type has numbers this large or this fine, and arithmetic on them would not end. */
  private static final int MOST_DIGITS = 400;

  private ConstraintValues() {}

  /**
   * The value that {@code text} stands for, or empty when it is none of that type, or the type has
   * no values that text can name.
   *
   * @return a {@code String} or {@code Boolean}; a {@code BigDecimal} for an integer or decimal
   *     column, which may have a fraction or lie outside the type; a {@code Float} or {@code
   *     Double}; a {@code LocalDate}; a {@code LocalDateTime} for {@code timestamp_ntz}; an {@code
   *     Instant} for {@code timestamp}, taken as UTC where the text has no offset
   */
  public static Optional<Object> read(String text, DataType type) {
    if (type.equals(Types.STRING)) {
      return Optional.of(text);
    }
    try {
      return Optional.ofNullable(parse(text.strip(), type));
    } catch (NumberFormatException | DateTimeException notOfThisType) {
      return Optional.empty();
    }
  }

  private static @Nullable Object parse(String text, DataType type) {
    if (Types.isIntegral(type) || type instanceof DataType.Decimal) {
      BigDecimal number = new BigDecimal(text);
      return Math.abs((long) number.scale()) > MOST_DIGITS ? null : number;
    }
    return switch (type.toString()) {
      case "double" -> Double.valueOf(floating(text));
      case "float" -> Float.valueOf(floating(text));
      case "boolean" -> truth(text);
      case "date" -> LocalDate.parse(text);
      case "timestamp" -> instant(text);
      case "timestamp_ntz" -> local(text);
      default -> null;
    };
  }

  private static String floating(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "nan", ".nan" -> "NaN";
      case "inf", ".inf", "infinity", "+inf", "+.inf", "+infinity" -> "Infinity";
      case "-inf", "-.inf", "-infinity" -> "-Infinity";
      default -> new BigDecimal(text).toString();
    };
  }

  private static @Nullable Boolean truth(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> Boolean.TRUE;
      case "false", "no", "off" -> Boolean.FALSE;
      default -> null;
    };
  }

  private static Instant instant(String text) {
    return text.matches(".*:.*(Z|[+-]\\d\\d(:\\d\\d)?)")
        ? OffsetDateTime.parse(text.replace(' ', 'T')).toInstant()
        : local(text).toInstant(ZoneOffset.UTC);
  }

  private static LocalDateTime local(String text) {
    return text.contains(":")
        ? LocalDateTime.parse(text.replace(' ', 'T'))
        : LocalDate.parse(text).atStartOfDay();
  }

  /** The value as the prover holds it: every ordered type is a number on one line. */
  static Optional<Object> point(String text, DataType type) {
    return read(text, type).map(ConstraintValues::point);
  }

  private static Object point(Object value) {
    if (value instanceof LocalDate date) {
      return NumberLine.point(BigDecimal.valueOf(date.toEpochDay()));
    }
    if (value instanceof LocalDateTime local) {
      return point(local.toInstant(ZoneOffset.UTC));
    }
    if (value instanceof Instant instant) {
      BigDecimal micros = BigDecimal.valueOf(instant.getEpochSecond()).movePointRight(6);
      return NumberLine.point(micros.add(BigDecimal.valueOf(instant.getNano(), 3)));
    }
    return NumberLine.point(value);
  }
}
