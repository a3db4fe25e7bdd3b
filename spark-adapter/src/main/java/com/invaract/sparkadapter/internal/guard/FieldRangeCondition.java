package com.invaract.sparkadapter.internal.guard;

import com.invaract.verification.spi.AllowedValues;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.IsNaN;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.types.AtomicType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DecimalType$;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;

/** One bound of a {@code fieldRange} as a condition. */
final class FieldRangeCondition {
  private static final Set<DataType> FLOATING = Set.of(DataTypes.FloatType, DataTypes.DoubleType);
  private static final Set<DataType> TIMES =
      Set.of(DataTypes.DateType, DataTypes.TimestampNTZType, DataTypes.TimestampType);

  private FieldRangeCondition() {}

  /** Empty when the two types have no common order. */
  static Optional<Expression> inOrder(Expression value, Expression sibling, AllowedValues.End end) {
    if (value.dataType().equals(DataTypes.NullType)
        || sibling.dataType().equals(DataTypes.NullType)) {
      return Optional.of(CatalystExpressions.TRUE);
    }
    return commonType(value.dataType(), sibling.dataType())
        .map(
            type ->
                new Or(
                    new Or(new IsNull(value), new IsNull(sibling)),
                    compare(value, sibling, type, end)));
  }

  private static Expression compare(
      Expression value, Expression sibling, DataType type, AllowedValues.End end) {
    Expression own = CatalystExpressions.cast(value, type);
    Expression other = CatalystExpressions.cast(sibling, type);
    Expression inOrder = ConstraintConditions.compare(own, other, end);
    if (FLOATING.contains(type)) {
      return CatalystExpressions.all(
          List.of(inOrder, new Not(new IsNaN(own)), new Not(new IsNaN(other))));
    }
    if (type instanceof DecimalType decimal && decimal.precision() == DecimalType.MAX_PRECISION()) {
      // A number that is too large for the common type lies beyond the other, so its sign decides.
      return new If(
          new IsNull(own),
          ConstraintConditions.compare(value, zero(value), end),
          new If(
              new IsNull(other),
              ConstraintConditions.compare(zero(sibling), sibling, end),
              inOrder));
    }
    return inOrder;
  }

  private static Expression zero(Expression like) {
    return CatalystExpressions.cast(CatalystExpressions.number(0), like.dataType());
  }

  private static Optional<DataType> commonType(DataType first, DataType second) {
    if (first instanceof StringType && second instanceof StringType) {
      return Optional.of(DataTypes.StringType);
    }
    if (first.equals(second)) {
      return Optional.of(first).filter(AtomicType.class::isInstance);
    }
    if (TIMES.contains(first) && TIMES.contains(second)) {
      boolean zoned =
          first.equals(DataTypes.TimestampType) || second.equals(DataTypes.TimestampType);
      return Optional.of(zoned ? DataTypes.TimestampType : DataTypes.TimestampNTZType);
    }
    if (!(first instanceof NumericType && second instanceof NumericType)) {
      return Optional.empty();
    }
    if (FLOATING.contains(first) || FLOATING.contains(second)) {
      return Optional.of(DataTypes.DoubleType);
    }
    if (first instanceof IntegralType && second instanceof IntegralType) {
      return Optional.of(DataTypes.LongType);
    }
    DecimalType one = asDecimal(first);
    DecimalType other = asDecimal(second);
    int scale = Math.max(one.scale(), other.scale());
    int digits = Math.max(one.precision() - one.scale(), other.precision() - other.scale());
    return Optional.of(
        new DecimalType(Math.min(digits + scale, DecimalType.MAX_PRECISION()), scale));
  }

  private static DecimalType asDecimal(DataType type) {
    return type instanceof DecimalType decimal ? decimal : DecimalType$.MODULE$.forType(type);
  }
}
