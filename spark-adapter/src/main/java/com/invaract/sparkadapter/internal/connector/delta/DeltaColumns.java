package com.invaract.sparkadapter.internal.connector.delta;

import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.table.ColumnExpressions;
import com.invaract.sparkadapter.internal.table.ExistingTable;
import com.invaract.sparkadapter.internal.table.ExistingTable.TypeRule;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Greatest;
import org.apache.spark.sql.catalyst.expressions.Least;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.delta.ColumnWithDefaultExprUtils;
import org.apache.spark.sql.delta.DeltaOptions;
import org.apache.spark.sql.delta.GenerateIdentityValues;
import org.apache.spark.sql.delta.GeneratedColumn;
import org.apache.spark.sql.delta.IdentityColumn;
import org.apache.spark.sql.delta.Snapshot;
import org.apache.spark.sql.delta.TypeWidening;
import org.apache.spark.sql.delta.sources.DeltaSQLConf;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;

/** What a Delta table does with columns that a write leaves out, or gives in another type. */
final class DeltaColumns {
  private DeltaColumns() {}

  /** Empty when there is no table yet. */
  static Optional<ExistingTable> of(Snapshot table, TypeRule types, SparkSession session) {
    return table.version() < 0
        ? Optional.empty()
        : Optional.of(
            new ExistingTable(
                table.schema(),
                CaseSensitivity.IGNORE_CASE,
                types,
                (column, row) -> filled(column, row, table, session),
                () -> table.numOfFiles() > 0));
  }

  /** A stream may cast its values to the table's types, unless it widens those instead. */
  static TypeRule ofStream(Snapshot table, DeltaOptions options, SparkSession session) {
    if (!(Boolean)
        session
            .sessionState()
            .conf()
            .getConf(DeltaSQLConf.DELTA_STREAMING_SINK_ALLOW_IMPLICIT_CASTS())) {
      return TypeRule.WIDENS;
    }
    boolean widensColumns =
        options.canMergeSchema() && TypeWidening.isEnabled(table.protocol(), table.metadata());
    return (column, given) -> !(widensColumns && TypeRule.isWidening(column, given));
  }

  /** Shows that an identity never passes its start in the direction opposite to its step. */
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

  private static Optional<Expression> filled(
      StructField column, List<Attribute> row, Snapshot table, SparkSession session) {
    if (ColumnWithDefaultExprUtils.isIdentityColumn(column)) {
      return Optional.of(bounded(IdentityColumn.createIdentityColumnGenerationExpr(column)));
    }
    return Scala.optional(
            GeneratedColumn.isGeneratedColumn(table.protocol(), column)
                ? GeneratedColumn.getGenerationExpressionStr(column.metadata())
                : column.getCurrentDefaultValue())
        .flatMap(sql -> ColumnExpressions.resolve(sql, column, row, session));
  }
}
