package com.invaract.verification.internal.proof;

import com.invaract.contract.DataType;
import com.invaract.contract.spi.Types;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Map;

/**
 * Places the values of every ordered type on one line of exact numbers. The infinities and NaN are
 * points beyond every double, in the order that SQL gives them; -0.0 is zero.
 */
public final class NumberLine {
  static final BigDecimal INFINITY = new BigDecimal("1e1000");
  static final BigDecimal NAN = new BigDecimal("1e1001");
  static final Interval NOT_NAN = new Interval(INFINITY.negate(), INFINITY);
  static final Interval ALL = new Interval(INFINITY.negate(), NAN);

  private static final Map<DataType, Interval> RANGES =
      Map.of(
          Types.BYTE, Interval.of(Byte.MIN_VALUE, Byte.MAX_VALUE),
          Types.SHORT, Interval.of(Short.MIN_VALUE, Short.MAX_VALUE),
          Types.INTEGER, Interval.of(Integer.MIN_VALUE, Integer.MAX_VALUE),
          Types.LONG, Interval.of(Long.MIN_VALUE, Long.MAX_VALUE),
          Types.DATE, Interval.of(Integer.MIN_VALUE, Integer.MAX_VALUE),
          Types.TIMESTAMP, Interval.of(Long.MIN_VALUE, Long.MAX_VALUE),
          Types.TIMESTAMP_NTZ, Interval.of(Long.MIN_VALUE, Long.MAX_VALUE),
          Types.FLOAT, ALL,
          Types.DOUBLE, ALL);

  private NumberLine() {}

  public static boolean isOrdered(DataType type) {
    return type instanceof DataType.Decimal
        || (type instanceof DataType.Primitive && RANGES.containsKey(type));
  }

  public static boolean isFloating(DataType type) {
    return type.equals(Types.DOUBLE) || type.equals(Types.FLOAT);
  }

  static boolean isExact(DataType type) {
    return type instanceof DataType.Decimal
        || (type instanceof DataType.Primitive && Types.isIntegral(type));
  }

  static boolean isNumber(DataType type) {
    return isExact(type) || isFloating(type);
  }

  /** Where the type's values lie; the whole line for a type that has no order. */
  public static Interval range(DataType type) {
    if (type instanceof DataType.Decimal decimal) {
      BigDecimal most =
          BigDecimal.TEN
              .pow(decimal.precision())
              .subtract(BigDecimal.ONE)
              .movePointLeft(decimal.scale());
      return new Interval(most.negate(), most);
    }
    return type instanceof DataType.Primitive ? RANGES.getOrDefault(type, ALL) : ALL;
  }

  public static int scale(DataType type) {
    return type instanceof DataType.Decimal decimal ? decimal.scale() : 0;
  }

  /** A value in the one form in which equal values are equal objects. */
  static Object point(Object value) {
    if (value instanceof BigDecimal number) {
      return number.stripTrailingZeros();
    }
    return value instanceof Number number ? of(number.doubleValue()).stripTrailingZeros() : value;
  }

  static BigDecimal of(double value) {
    if (Double.isNaN(value)) {
      return NAN;
    }
    if (Double.isInfinite(value)) {
      return value > 0 ? INFINITY : INFINITY.negate();
    }
    return new BigDecimal(value);
  }

  public static double toDouble(BigDecimal point) {
    return point.compareTo(NAN) >= 0 ? Double.NaN : Double.parseDouble(point.toString());
  }

  static boolean isFinite(Interval interval) {
    return interval.magnitude().compareTo(INFINITY) < 0;
  }

  /** The type's values that are greater than {@code point}, or equal where that is allowed. */
  static Interval above(BigDecimal point, boolean strictly, DataType type) {
    BigDecimal low;
    if (!isFloating(type)) {
      low = point.setScale(scale(type), strictly ? RoundingMode.FLOOR : RoundingMode.CEILING);
      low = strictly ? low.add(low.ulp()) : low;
    } else if (!strictly) {
      low = point;
    } else if (point.compareTo(INFINITY) >= 0) {
      low = point.multiply(BigDecimal.TEN);
    } else {
      double value = toDouble(point);
      low = of(type.equals(Types.FLOAT) ? Math.nextUp((float) value) : Math.nextUp(value));
    }
    return new Interval(low, NAN);
  }

  /** The type's values that are less than {@code point}, or equal where that is allowed. */
  static Interval below(BigDecimal point, boolean strictly, DataType type) {
    if (point.compareTo(NAN) >= 0) {
      return strictly ? NOT_NAN : ALL;
    }
    return new Interval(INFINITY.negate(), above(point.negate(), strictly, type).low().negate());
  }
}
