package com.invaract.sparkadapter.internal.connector.iceberg;

import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.sparkadapter.internal.table.ExistingTable;
import com.invaract.sparkadapter.internal.table.TableValue;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.Table;
import org.apache.iceberg.spark.SparkSchemaUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.StructField;

/** The columns of an Iceberg table, for writes whose columns Spark doesn't match itself. */
final class IcebergColumns {
  private IcebergColumns() {}

  static ExistingTable of(Table table, CaseSensitivity names) {
    return new ExistingTable(
        SparkSchemaUtil.convert(table.schema()),
        names,
        ExistingTable.TypeRule.WIDENS,
        (column, row) -> filled(column, table),
        () -> hasRows(table));
  }

  /** Spark writes no default, but readers give a column's initial one for a file that lacks it. */
  private static Optional<Expression> filled(StructField column, Table table) {
    NestedField field = table.schema().findField(column.name());
    return field == null || field.initialDefault() == null
        ? Optional.empty()
        : Optional.of(new TableValue(List.of(), column.dataType(), false));
  }

  /** Counts rows on any branch, since all branches share the schema. */
  private static boolean hasRows(Table table) {
    return table.refs().values().stream()
        .filter(reference -> reference.isBranch())
        .map(branch -> table.snapshot(branch.snapshotId()).summary())
        .anyMatch(
            summary ->
                summary == null || !"0".equals(summary.get(SnapshotSummary.TOTAL_RECORDS_PROP)));
  }
}
