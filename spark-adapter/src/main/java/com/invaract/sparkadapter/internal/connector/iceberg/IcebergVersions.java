package com.invaract.sparkadapter.internal.connector.iceberg;

import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import java.util.List;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.spark.SparkSQLProperties;
import org.apache.iceberg.spark.source.SparkChangelogTable;
import org.apache.iceberg.spark.source.SparkTable;
import org.apache.spark.sql.catalyst.analysis.ResolvedTable;
import org.apache.spark.sql.catalyst.plans.logical.AppendData;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OverwriteByExpression;
import org.apache.spark.sql.catalyst.plans.logical.OverwritePartitionsDynamic;
import org.apache.spark.sql.catalyst.plans.logical.TruncateTable;
import org.apache.spark.sql.catalyst.plans.logical.V2WriteCommand;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.jspecify.annotations.Nullable;

/** Recognizes reads and writes of anything but the head of a table's main branch. */
final class IcebergVersions {
  private static final List<String> OTHER_VERSION =
      List.of("snapshot-id", "as-of-timestamp", "start-snapshot-id", "branch", "tag");

  private IcebergVersions() {}

  static boolean readsOtherVersion(LogicalPlan leaf, DatasetResolver datasets) {
    if (!(leaf instanceof DataSourceV2Relation relation)) {
      return false;
    }
    return relation.table() instanceof SparkChangelogTable
        || (relation.table() instanceof SparkTable table
            && (IcebergReleases.isTimeTravel(table)
                || isSideBranch(table.branch())
                || OTHER_VERSION.stream().anyMatch(relation.options()::containsKey)
                || isSideBranch(auditSetting(table, SparkSQLProperties.WAP_BRANCH, datasets))));
  }

  static boolean writesAside(LogicalPlan command, DatasetResolver datasets) {
    SparkTable table = null;
    if (command instanceof V2WriteCommand write
        && write.table() instanceof DataSourceV2Relation relation
        && relation.table() instanceof SparkTable written) {
      table = written;
    } else if (command instanceof TruncateTable truncate
        && truncate.table() instanceof ResolvedTable resolved
        && resolved.table() instanceof SparkTable emptied) {
      table = emptied;
    }
    return table != null
        && (isSideBranch(table.branch())
            || isSideBranch(branchOption(command))
            || isSideBranch(auditSetting(table, SparkSQLProperties.WAP_BRANCH, datasets))
            || auditSetting(table, SparkSQLProperties.WAP_ID, datasets) != null);
  }

  private static @Nullable String branchOption(LogicalPlan command) {
    Options options = Options.NONE;
    if (command instanceof AppendData append) {
      options = Options.of(append.writeOptions());
    } else if (command instanceof OverwriteByExpression overwrite) {
      options = Options.of(overwrite.writeOptions());
    } else if (command instanceof OverwritePartitionsDynamic overwrite) {
      options = Options.of(overwrite.writeOptions());
    }
    return options.get("branch").orElse(null);
  }

  /** A setting of write-audit-publish, which only counts for a table that has it enabled. */
  private static @Nullable String auditSetting(
      SparkTable table, String key, DatasetResolver datasets) {
    return Boolean.parseBoolean(
            table.table().properties().get(TableProperties.WRITE_AUDIT_PUBLISH_ENABLED))
        ? datasets.conf().getConfString(key, null)
        : null;
  }

  private static boolean isSideBranch(@Nullable String branch) {
    return branch != null && !branch.equals(SnapshotRef.MAIN_BRANCH);
  }
}
