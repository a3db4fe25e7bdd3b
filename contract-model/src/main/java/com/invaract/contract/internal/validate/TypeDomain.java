package com.invaract.contract.internal.validate;

import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Decimal;
import com.invaract.contract.DataType.Family;
import com.invaract.contract.internal.RangeBound;
import com.invaract.contract.spi.Booleans;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.contract.spi.ConstraintLiterals;
import com.invaract.contract.spi.Types;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The values of a type, as far as a constraint's text can be compared with them. */
record TypeDomain(DataType type) {
  private static final Map<DataType, Integer> BITS =
      Map.of(
          Types.BYTE, 7,
          Types.SHORT, 15,
          Types.INTEGER, 31,
          Types.DATE, 31,
          Types.LONG, 63,
          Family.INTEGER, 127);

  /** Whether the text names a value of the type. */
  boolean holds(String text) {
    return isBound(text)
        ? !isEmpty(List.of(new RangeBound("gte", text), new RangeBound("lte", text)))
        : isFloating() && ConstraintLiterals.nonFinite(text).isPresent();
  }

  /** Whether values of the type can be compared with the text. */
  boolean isBound(String text) {
    if (type.equals(Types.BOOLEAN)) {
      return Booleans.parse(text).isPresent();
    }
    return !(is(Family.NUMBER) || is(Family.DATETIME))
        || ordinal(text).isPresent()
        || (isFloating()
            && ConstraintLiterals.nonFinite(text).filter(value -> !value.isNaN()).isPresent());
  }

  /** Whether it is certain that no value lies within the bounds. */
  boolean isEmpty(List<RangeBound> bounds) {
    if (type instanceof Decimal decimal) {
      BigDecimal most = BigDecimal.TEN.pow(decimal.precision()).subtract(BigDecimal.ONE);
      return hasNoStepWithin(bounds, decimal.scale(), most.negate(), most);
    }
    Integer bits = BITS.get(type);
    if (bits != null) {
      BigDecimal limit = BigDecimal.valueOf(2).pow(bits);
      return hasNoStepWithin(bounds, 0, limit.negate(), limit.subtract(BigDecimal.ONE));
    }
    return type.equals(Types.STRING) ? cross(bounds, Optional::of) : cross(bounds, this::ordinal);
  }

  /** The type's values are the whole numbers from {@code first} to {@code last}, over 10^scale. */
  private boolean hasNoStepWithin(
      List<RangeBound> bounds, int scale, BigDecimal first, BigDecimal last) {
    for (RangeBound bound : bounds) {
      BigDecimal steps = ordinal(bound.value()).orElseThrow().movePointRight(scale);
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

  /** Whether a lower bound lies above an upper one, among those that {@code reader} can read. */
  private static <T extends Comparable<T>> boolean cross(
      List<RangeBound> bounds, Function<String, Optional<T>> reader) {
    for (RangeBound lower : bounds) {
      for (RangeBound upper : bounds) {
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

  /** Reads any timestamp with an optional zone, and text of an unordered type as a number. */
  private Optional<BigDecimal> ordinal(String text) {
    DataType readAs = is(Family.DATETIME) ? Family.DATETIME : Family.NUMBER;
    return ConstraintLiterals.ordinal(text, type.equals(Types.DATE) ? type : readAs);
  }

  private boolean isFloating() {
    return type.equals(Types.FLOAT) || type.equals(Types.DOUBLE) || type == Family.NUMBER;
  }

  private boolean is(Family family) {
    return Types.accepts(family, type, CaseSensitivity.EXACT);
  }
}
