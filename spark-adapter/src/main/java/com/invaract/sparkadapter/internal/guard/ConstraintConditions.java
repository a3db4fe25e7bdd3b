package com.invaract.sparkadapter.internal.guard;

import com.invaract.contract.Constraint;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.SparkTypes;
import com.invaract.verification.spi.AllowedValues;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Length;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Size;
import org.apache.spark.sql.types.AtomicType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.UserDefinedType;

/** A constraint on one value as a condition, which is false exactly when the value breaks it. */
final class ConstraintConditions {
  private ConstraintConditions() {}

  /** Empty when the constraint means nothing for the value's type. */
  static Optional<Expression> of(Constraint constraint, Expression given) {
    Expression value =
        readsText(constraint, given.dataType())
            ? CatalystExpressions.cast(given, DataTypes.StringType)
            : given;
    return given.dataType() instanceof UserDefinedType<?>
        ? Optional.empty()
        : AllowedValues.of(constraint, SparkTypes.of(value.dataType()))
            .map(admitted -> of(admitted, value));
  }

  static Expression compare(Expression value, Expression bound, AllowedValues.End end) {
    if (end.isLower()) {
      return end.strict() ? new GreaterThan(value, bound) : new GreaterThanOrEqual(value, bound);
    }
    return end.strict() ? new LessThan(value, bound) : new LessThanOrEqual(value, bound);
  }

  static Expression size(Expression value) {
    return value.dataType() instanceof AtomicType ? new Length(value) : new Size(value, false);
  }

  /**
   * Like {@code rlike} and {@code length}, these take a number or a date as its text. Text loses
   * its collation.
   */
  private static boolean readsText(Constraint constraint, DataType type) {
    return type instanceof StringType
        || ((constraint instanceof Constraint.Regex || constraint instanceof Constraint.Length)
            && type instanceof AtomicType
            && !type.equals(DataTypes.BinaryType));
  }

  private static Expression of(AllowedValues admitted, Expression value) {
    DataType type = value.dataType();
    if (admitted instanceof AllowedValues.Among among) {
      return among.values().isEmpty()
          ? new IsNull(value)
          : new In(
              value, Scala.seq(among.values().stream().map(each -> literal(each, type)).toList()));
    }
    if (admitted instanceof AllowedValues.Within within) {
      return CatalystExpressions.all(
          within.ends().stream()
              .map(end -> compare(value, literal(end.value(), type), end))
              .toList());
    }
    if (admitted instanceof AllowedValues.Sized sized) {
      return ofSize(size(value), sized.min(), sized.max());
    }
    return new RegexFind(value, ((AllowedValues.Matching) admitted).regex());
  }

  /** Skips a bound that every size meets, because counting code points takes time. */
  private static Expression ofSize(Expression size, int min, int max) {
    if (min == max) {
      return new EqualTo(size, CatalystExpressions.number(min));
    }
    List<Expression> ends = new ArrayList<>();
    if (min > 0) {
      ends.add(new GreaterThanOrEqual(size, CatalystExpressions.number(min)));
    }
    if (max < Integer.MAX_VALUE) {
      ends.add(new LessThanOrEqual(size, CatalystExpressions.number(max)));
    }
    return CatalystExpressions.all(ends);
  }

  private static Expression literal(Object value, DataType type) {
    if (value instanceof BigDecimal number) {
      return new Literal(exact(number, type), type);
    }
    return value instanceof Double number && type.equals(DataTypes.FloatType)
        ? Literal.create(number.floatValue(), type)
        : Literal.create(value, type);
  }

  private static Object exact(BigDecimal number, DataType type) {
    if (type instanceof DecimalType decimal) {
      // Built from a long where it fits, so that comparing it allocates nothing.
      BigDecimal scaled = number.setScale(decimal.scale());
      return decimal.precision() <= Decimal.MAX_LONG_DIGITS()
          ? Decimal.apply(
              scaled.unscaledValue().longValueExact(), decimal.precision(), decimal.scale())
          : Decimal.apply(scaled, decimal.precision(), decimal.scale());
    }
    return switch (type.defaultSize()) {
      case Byte.BYTES -> number.byteValueExact();
      case Short.BYTES -> number.shortValueExact();
      case Integer.BYTES -> number.intValueExact();
      default -> number.longValueExact();
    };
  }
}
