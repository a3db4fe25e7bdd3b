package com.invaract.sparkadapter.internal.connector.iceberg;

import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.shim.SparkReflection;
import org.apache.iceberg.Table;
import org.apache.iceberg.spark.ScanTaskSetManager;
import org.apache.iceberg.spark.source.SparkChangelogTable;
import org.apache.iceberg.spark.source.SparkTable;
import org.apache.spark.sql.catalyst.plans.logical.AppendData;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;

/** Where Iceberg's build for Spark 4.1 differs from those for earlier Sparks. */
final class IcebergReleases {
  /** That build pins every table to a snapshot as it loads it, and notes time travel apart. */
  private static final boolean PINS_EVERY_TABLE =
      SparkReflection.hasClass(
          "org.apache.iceberg.spark.TimeTravel", SparkTable.class.getClassLoader());

  private IcebergReleases() {}

  static boolean isTimeTravel(SparkTable table) {
    return PINS_EVERY_TABLE
        ? SparkReflection.field(table, table.getClass(), "timeTravel", Object.class) != null
        : table.snapshotId() != null;
  }

  static Table tableOf(SparkChangelogTable changes) {
    String field = PINS_EVERY_TABLE ? "table" : "icebergTable";
    return SparkReflection.field(changes, changes.getClass(), field, Table.class);
  }

  /** Compaction hands Iceberg a set of files to rewrite. Such a write commits nothing itself. */
  static boolean isCompaction(AppendData append) {
    if (!(append.table() instanceof DataSourceV2Relation relation)) {
      return false;
    }
    return relation.table() instanceof SparkTable table
        ? !PINS_EVERY_TABLE
            && Options.of(append.writeOptions())
                .get("rewritten-file-scan-task-set-id")
                .filter(id -> ScanTaskSetManager.get().fetchTasks(table.table(), id) != null)
                .isPresent()
        : relation
            .table()
            .getClass()
            .getName()
            .equals("org.apache.iceberg.spark.source.SparkRewriteTable");
  }
}
