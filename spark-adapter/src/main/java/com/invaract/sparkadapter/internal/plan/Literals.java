package com.invaract.sparkadapter.internal.plan;

import com.invaract.contract.DataType;
import com.invaract.sparkadapter.internal.SparkTypes;
import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import com.invaract.verification.spi.plan.SqlFunction;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Spark's constants as plain Java values. */
final class Literals {
  private static final SqlFunction CONSTANT = SqlFunction.named(Op.OTHER, "constant");

  private Literals() {}

  static Expr of(@Nullable Object value, org.apache.spark.sql.types.DataType sparkType) {
    DataType type = SparkTypes.of(sparkType);
    if (value == null || value instanceof Boolean) {
      return new Expr.Literal(value, type);
    }
    if (value instanceof Decimal decimal) {
      return new Expr.Literal(decimal.toJavaBigDecimal(), type);
    }
    if (value instanceof Double || value instanceof Float) {
      return new Expr.Literal(((Number) value).doubleValue(), type);
    }
    if (value instanceof Number number) {
      return new Expr.Literal(BigDecimal.valueOf(number.longValue()), type);
    }
    if (value instanceof UTF8String bytes) {
      String text = bytes.toString();
      // Malformed bytes decode to the replacement character, and so to another value.
      if (text.indexOf('\uFFFD') < 0) {
        return new Expr.Literal(text, type);
      }
    }
    try {
      String text = new Literal(value, sparkType).sql();
      return new Expr.Call(
          CONSTANT, List.of(), List.of(), type, Set.of(CallProperty.NEVER_NULL), text);
    } catch (Exception hasNoSqlForm) {
      Set<CallProperty> traits = Set.of(CallProperty.NEVER_NULL, CallProperty.UNREPEATABLE);
      return new Expr.Call(Untranslated.ROUTINE, List.of(), List.of(), type, traits, "");
    }
  }
}
