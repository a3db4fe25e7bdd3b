package com.invaract.sparkadapter.internal.plan;

import com.invaract.sparkadapter.internal.SparkTypes;
import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import com.invaract.verification.spi.plan.SqlFunction;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.YearMonthIntervalType;

/** What a cast does to its values. */
final class Conversions {
  private static final SqlFunction SPECIAL_DATETIME =
      SqlFunction.named(Op.OTHER, "special datetime");
  private static final List<DataType> WHOLE_NUMBERS =
      List.of(DataTypes.ByteType, DataTypes.ShortType, DataTypes.IntegerType, DataTypes.LongType);
  private static final Set<DataType> DATETIMES =
      Set.of(DataTypes.DateType, DataTypes.TimestampType, DataTypes.TimestampNTZType);

  private Conversions() {}

  /** The constant that a cast of a literal gives; empty when the cast fails. */
  static Optional<Expr> folded(Cast cast, Literal literal) {
    Object value;
    try {
      value = cast.eval(null);
    } catch (RuntimeException malformed) {
      // The cast fails in ANSI mode, but only when a row reaches it. Treat it as any other cast.
      return Optional.empty();
    }
    Expr constant = Literals.of(value, cast.dataType());
    if (value != null || !isSpecialDatetime(literal, cast.dataType())) {
      return Optional.of(constant);
    }
    // The optimizer passes over a string that has a collation.
    Set<CallProperty> traits =
        literal.dataType().equals(DataTypes.StringType)
            ? Set.of(
                CallProperty.SUPPLIED_LATER, CallProperty.UNREPEATABLE, CallProperty.NEVER_NULL)
            : Set.of(CallProperty.SUPPLIED_LATER, CallProperty.UNREPEATABLE);
    return Optional.of(
        new Expr.Call(
            SPECIAL_DATETIME,
            List.of(constant),
            List.of(),
            SparkTypes.of(cast.dataType()),
            traits,
            literal.value().toString()));
  }

  /** A cast can't read {@code 'today'} or {@code 'now'}: the optimizer puts the value there. */
  private static boolean isSpecialDatetime(Literal literal, DataType to) {
    return literal.dataType() instanceof StringType
        && literal.value() != null
        && DATETIMES.contains(to)
        && DateTimeUtils.convertSpecialDate(literal.value().toString(), ZoneOffset.UTC).isDefined();
  }

  static void addTraits(Cast cast, Set<CallProperty> traits) {
    DataType from = cast.child().dataType();
    DataType to = cast.dataType();
    if (!from.equals(to) && CharVarcharUtils.hasCharVarchar(to)) {
      traits.addAll(Set.of(CallProperty.RESIZES_TEXT, CallProperty.UNREPEATABLE));
    } else if (keepsEveryValue(from, to)) {
      traits.add(CallProperty.WIDENS);
    }
    if (cast.getTagValue(Cast.USER_SPECIFIED_CAST()).isEmpty()
        && (from instanceof StringType || Cast.canUpCast(from, to))) {
      traits.add(CallProperty.COERCES);
    }
  }

  /** Spark adds no cast between equal types. It leaves {@code int(a) = int(b)} unmarked, though. */
  static boolean castsBothAlike(BinaryComparison comparison) {
    return comparison.left() instanceof Cast left
        && comparison.right() instanceof Cast right
        && left.child().dataType().equals(right.child().dataType());
  }

  /** The same value, but a cast no longer counts as one that Spark added. */
  static Expr asTheJobs(Expr value) {
    if (!(value instanceof Expr.Call cast && cast.is(CallProperty.COERCES))) {
      return value;
    }
    Set<CallProperty> traits = EnumSet.copyOf(cast.traits());
    traits.remove(CallProperty.COERCES);
    return new Expr.Call(cast.routine(), cast.arguments(), List.of(), cast.type(), traits, "");
  }

  /** Spark's own up-casts include some that round, such as long to float and timestamp to long. */
  private static boolean keepsEveryValue(DataType from, DataType to) {
    if (from.equals(to) || from.equals(DataTypes.NullType)) {
      return true;
    }
    if (from instanceof ArrayType source && to instanceof ArrayType target) {
      return keepsEveryValue(source.elementType(), target.elementType());
    }
    if (from instanceof MapType source && to instanceof MapType target) {
      return keepsEveryValue(source.keyType(), target.keyType())
          && keepsEveryValue(source.valueType(), target.valueType());
    }
    if (from instanceof StructType source && to instanceof StructType target) {
      return IntStream.range(0, source.size())
          .allMatch(i -> keepsEveryValue(source.apply(i).dataType(), target.apply(i).dataType()));
    }
    if (from instanceof DayTimeIntervalType source && to instanceof DayTimeIntervalType target) {
      return source.endField() <= target.endField();
    }
    if (from instanceof YearMonthIntervalType source
        && to instanceof YearMonthIntervalType target) {
      return source.endField() <= target.endField();
    }
    int width = WHOLE_NUMBERS.indexOf(from);
    boolean exact = width >= 0 || from instanceof DecimalType;
    if (to instanceof StringType) {
      // Two instants have one text in the hour when clocks go back.
      return exact
          || from instanceof StringType
          || from.equals(DataTypes.BooleanType)
          || (DATETIMES.contains(from) && !from.equals(DataTypes.TimestampType));
    }
    if (to.equals(DataTypes.FloatType)) {
      return from.equals(DataTypes.ByteType) || from.equals(DataTypes.ShortType);
    }
    if (to.equals(DataTypes.DoubleType)) {
      return from.equals(DataTypes.FloatType) || (width >= 0 && !from.equals(DataTypes.LongType));
    }
    if (DATETIMES.contains(to)) {
      return from.equals(DataTypes.DateType);
    }
    return to.equals(DataTypes.BinaryType)
        ? from instanceof StringType
        : exact && Cast.canUpCast(from, to);
  }
}
