package com.invaract.contract.internal.validate;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Decimal;
import com.invaract.contract.DataType.Family;
import com.invaract.contract.internal.Booleans;
import com.invaract.contract.internal.Bound;
import com.invaract.contract.internal.Names;
import com.invaract.contract.internal.Types;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The values of a type, as far as a contract's text can be judged against them. */
sealed interface Scale {
  Pattern NUMBER =
      Pattern.compile("[-+]?(\\d{1,400}(\\.\\d{0,400})?|\\.\\d{1,400})([eE][-+]?\\d{1,3})?");
  Pattern INFINITY = Pattern.compile("(?i)[-+]?inf(inity)?");
  Pattern TIME =
      Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?:[T ](\\d\\d:\\d\\d[\\d:.]*) ?([^\\d\\s]\\S*)?)?");

  /** Whether the text names a value of the type. */
  boolean holds(String text);

  /** Whether values of the type can be compared with the text. */
  default boolean isBound(String text) {
    return holds(text);
  }

  /** Whether it is certain that no value lies within the bounds. */
  boolean isEmpty(List<Bound> bounds);

  static Scale of(DataType type) {
    if (type instanceof Decimal decimal) {
      BigDecimal most = BigDecimal.TEN.pow(decimal.precision()).subtract(BigDecimal.ONE);
      return new Steps(Scale::number, decimal.scale(), most.negate(), most);
    }
    if (Types.accepts(Family.INTEGER, type, Names.EXACT)) {
      int bits =
          Map.of(Types.BYTE, 7, Types.SHORT, 15, Types.INTEGER, 31, Types.LONG, 63)
              .getOrDefault(type, 127);
      BigDecimal limit = BigDecimal.valueOf(2).pow(bits);
      return new Steps(Scale::number, 0, limit.negate(), limit.subtract(BigDecimal.ONE));
    }
    if (Types.accepts(Family.NUMBER, type, Names.EXACT)) {
      return new Numbers(type != Family.DECIMAL);
    }
    if (type.equals(Types.DATE)) {
      BigDecimal most = BigDecimal.valueOf(Integer.MAX_VALUE);
      return new Steps(Scale::day, 0, most.negate(), most);
    }
    if (Types.accepts(Family.DATETIME, type, Names.EXACT)) {
      return new Times();
    }
    return new Text(type);
  }

  /** Evenly spaced values: the whole numbers from {@code least} to {@code most}, over 10^scale. */
  record Steps(
      Function<String, Optional<BigDecimal>> reader, int scale, BigDecimal least, BigDecimal most)
      implements Scale {
    @Override
    public boolean holds(String text) {
      return isBound(text) && !isEmpty(List.of(new Bound("gte", text), new Bound("lte", text)));
    }

    @Override
    public boolean isBound(String text) {
      return reader.apply(text).isPresent();
    }

    @Override
    public boolean isEmpty(List<Bound> bounds) {
      BigDecimal first = least;
      BigDecimal last = most;
      for (Bound bound : bounds) {
        BigDecimal steps = reader.apply(bound.value()).orElseThrow().movePointRight(scale);
        BigDecimal floor = steps.setScale(0, RoundingMode.FLOOR);
        BigDecimal ceiling = steps.setScale(0, RoundingMode.CEILING);
        if (bound.isLower()) {
          first = first.max(bound.isInclusive() ? ceiling : floor.add(BigDecimal.ONE));
        } else {
          last = last.min(bound.isInclusive() ? floor : ceiling.subtract(BigDecimal.ONE));
        }
      }
      return first.compareTo(last) > 0;
    }
  }

  /** Numbers of no fixed scale. */
  record Numbers(boolean floating) implements Scale {
    @Override
    public boolean holds(String text) {
      return isBound(text) || (floating && text.equalsIgnoreCase("NaN"));
    }

    @Override
    public boolean isBound(String text) {
      return number(text).isPresent() || (floating && INFINITY.matcher(text).matches());
    }

    @Override
    public boolean isEmpty(List<Bound> bounds) {
      return cross(bounds, Scale::number);
    }
  }

  /** Timestamps. One without a zone is taken as UTC. */
  record Times() implements Scale {
    @Override
    public boolean holds(String text) {
      return instant(text).isPresent();
    }

    @Override
    public boolean isEmpty(List<Bound> bounds) {
      return cross(bounds, Scale::instant);
    }
  }

  /** Strings, flags, and types of which nothing is known. */
  record Text(DataType type) implements Scale {
    @Override
    public boolean holds(String text) {
      return !type.equals(Types.BOOLEAN) || Booleans.parse(text).isPresent();
    }

    @Override
    public boolean isEmpty(List<Bound> bounds) {
      return type.equals(Types.STRING) ? cross(bounds, Optional::of) : cross(bounds, Scale::number);
    }
  }

  /** Whether a lower bound lies above an upper one, among those that {@code reader} can read. */
  private static <T extends Comparable<T>> boolean cross(
      List<Bound> bounds, Function<String, Optional<T>> reader) {
    for (Bound lower : bounds) {
      for (Bound upper : bounds) {
        Optional<T> from = reader.apply(lower.value());
        Optional<T> to = reader.apply(upper.value());
        if (lower.isLower() && !upper.isLower() && from.isPresent() && to.isPresent()) {
          int order = from.get().compareTo(to.get());
          if (order > 0 || (order == 0 && !(lower.isInclusive() && upper.isInclusive()))) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private static Optional<BigDecimal> number(String text) {
    return Optional.of(text).filter(NUMBER.asMatchPredicate()).map(BigDecimal::new);
  }

  private static Optional<BigDecimal> day(String text) {
    try {
      return Optional.of(BigDecimal.valueOf(LocalDate.parse(text).toEpochDay()));
    } catch (DateTimeException notADate) {
      return Optional.empty();
    }
  }

  private static Optional<Instant> instant(String text) {
    Matcher parts = TIME.matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    try {
      LocalTime time = LocalTime.parse(requireNonNullElse(parts.group(2), "00:00"));
      ZoneId zone = parts.group(3) == null ? ZoneOffset.UTC : ZoneId.of(parts.group(3));
      return Optional.of(
          LocalDateTime.of(LocalDate.parse(parts.group(1)), time).atZone(zone).toInstant());
    } catch (DateTimeException notATime) {
      return Optional.empty();
    }
  }
}
