package com.invaract.sparkadapter.internal.table;

import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.sparkadapter.internal.Scala;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.sql.catalyst.expressions.ArrayTransform;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;
import org.apache.spark.sql.catalyst.expressions.Round;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.FractionalType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.Tuple2;

/** Turns a value into the one that a column of another type holds for it. */
public record ValueConversion(CaseSensitivity names) {
  public Expression into(StructField column, Expression value) {
    Expression converted = to(column.dataType(), value);
    return Scala.orNull(CharVarcharUtils.getRawType(column.metadata())) instanceof CharType padded
            && converted.dataType().equals(DataTypes.StringType)
        ? CharVarcharUtils.stringLengthCheck(converted, padded)
        : converted;
  }

  private Expression to(DataType type, Expression value) {
    DataType given = value.dataType();
    if (DataType.equalsIgnoreNullability(given, type)) {
      return value;
    }
    if (type instanceof StructType struct && given instanceof StructType written) {
      return struct(struct, written, value);
    }
    if (type instanceof ArrayType array && given instanceof ArrayType written) {
      NamedLambdaVariable element =
          new NamedLambdaVariable(
              "element",
              written.elementType(),
              written.containsNull(),
              NamedExpression.newExprId(),
              new AtomicReference<>());
      return new ArrayTransform(
          value,
          new LambdaFunction(to(array.elementType(), element), Scala.seq(List.of(element)), false));
    }
    if (type instanceof MapType && given instanceof MapType) {
      // No check looks inside a map.
      return value;
    }
    if (!Cast.canAnsiCast(given, type)) {
      return new TableValue(List.of(value), type, value.nullable());
    }
    // A database rounds a fraction, where Spark's cast would drop it.
    boolean rounds = given instanceof FractionalType && type instanceof IntegralType;
    return new Cast(
        rounds ? new Round(value) : value,
        type,
        Option.apply(SQLConf.get().sessionLocalTimeZone()),
        EvalMode.ANSI());
  }

  private Expression struct(StructType type, StructType given, Expression value) {
    Map<String, StructField> written = names.index(List.of(given.fields()), StructField::name);
    List<Expression> parts = new ArrayList<>();
    for (StructField member : type.fields()) {
      StructField source = written.get(names.key(member.name()));
      parts.add(Literal.create(member.name(), DataTypes.StringType));
      parts.add(
          source == null
              ? new Literal(null, member.dataType())
              : to(
                  member.dataType(),
                  new GetStructField(
                      value, given.fieldIndex(source.name()), Option.apply(source.name()))));
    }
    Expression rebuilt = new CreateNamedStruct(Scala.seq(parts));
    return value.nullable()
        ? new CaseWhen(
            Scala.seq(List.of(new Tuple2<Expression, Expression>(new IsNotNull(value), rebuilt))),
            Option.empty())
        : rebuilt;
  }
}
