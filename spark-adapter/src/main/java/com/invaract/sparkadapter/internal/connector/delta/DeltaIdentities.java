package com.invaract.sparkadapter.internal.connector.delta;

import com.invaract.sparkadapter.internal.Scala;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Greatest;
import org.apache.spark.sql.catalyst.expressions.Least;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.delta.GenerateIdentityValues;
import org.apache.spark.sql.delta.IdentityColumn;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;

/** The values of identity columns. It is never loaded before Delta 3.3, which brought them. */
final class DeltaIdentities {
  private DeltaIdentities() {}

  static Expression valueOf(StructField column) {
    return bounded(IdentityColumn.createIdentityColumnGenerationExpr(column));
  }

  static Expression bounded(Expression value) {
    if (!(value instanceof GenerateIdentityValues identity)) {
      return value;
    }
    List<Expression> both =
        List.of(value, Literal.create(identity.generator().start(), DataTypes.LongType));
    return identity.generator().step() > 0
        ? new Greatest(Scala.seq(both))
        : new Least(Scala.seq(both));
  }
}
