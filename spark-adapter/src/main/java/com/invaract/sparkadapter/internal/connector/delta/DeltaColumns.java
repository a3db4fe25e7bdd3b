package com.invaract.sparkadapter.internal.connector.delta;

import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.shim.SparkMethod;
import com.invaract.sparkadapter.internal.shim.SparkReflection;
import com.invaract.sparkadapter.internal.table.ColumnExpressions;
import com.invaract.sparkadapter.internal.table.ExistingTable;
import com.invaract.sparkadapter.internal.table.ExistingTable.TypeRule;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.delta.ColumnWithDefaultExprUtils;
import org.apache.spark.sql.delta.DeltaOptions;
import org.apache.spark.sql.delta.GeneratedColumn;
import org.apache.spark.sql.delta.Snapshot;
import org.apache.spark.sql.delta.TypeWidening$;
import org.apache.spark.sql.types.StructField;

/** What a Delta table does with columns that a write leaves out, or gives in another type. */
final class DeltaColumns {
  private static final boolean HAS_IDENTITIES =
      SparkReflection.hasClass(
          "org.apache.spark.sql.delta.GenerateIdentityValues", Snapshot.class.getClassLoader());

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
    if (!castsStreams(session)) {
      return TypeRule.WIDENS;
    }
    boolean widensColumns =
        options.canMergeSchema()
            && SparkMethod.DELTA_WIDENS.on(
                TypeWidening$.MODULE$, Boolean.class, table.protocol(), table.metadata());
    return (column, given) -> !(widensColumns && TypeRule.isWidening(column, given));
  }

  /** Casts came with Delta 3.3, as identities did. Later releases have dropped the setting. */
  private static boolean castsStreams(SparkSession session) {
    return HAS_IDENTITIES
        && Boolean.parseBoolean(
            session.conf().get("spark.databricks.delta.streaming.sink.allowImplicitCasts", "true"));
  }

  /** Shows that an identity never passes its start in the direction opposite to its step. */
  static Expression bounded(Expression value) {
    return HAS_IDENTITIES ? DeltaIdentities.bounded(value) : value;
  }

  private static Optional<Expression> filled(
      StructField column, List<Attribute> row, Snapshot table, SparkSession session) {
    if (HAS_IDENTITIES && ColumnWithDefaultExprUtils.isIdentityColumn(column)) {
      return Optional.of(DeltaIdentities.valueOf(column));
    }
    return Scala.optional(
            GeneratedColumn.isGeneratedColumn(table.protocol(), column)
                ? GeneratedColumn.getGenerationExpressionStr(column.metadata())
                : column.getCurrentDefaultValue())
        .flatMap(sql -> ColumnExpressions.resolve(sql, column, row, session));
  }
}
