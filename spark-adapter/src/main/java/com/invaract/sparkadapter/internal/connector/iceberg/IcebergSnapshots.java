package com.invaract.sparkadapter.internal.connector.iceberg;

import com.invaract.contract.SaveMode;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.sparkadapter.internal.statement.Change;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.StreamSupport;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.Table;
import org.apache.iceberg.spark.source.SparkTable;
import org.apache.iceberg.util.SnapshotUtil;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Commands that make another snapshot current. Each is an overwrite, unless it only adds rows. */
record IcebergSnapshots(LogicalPlan command, TableHandle handle, DatasetResolver datasets) {
  private static final Set<String> KEEP_ROWS =
      Set.of(DataOperations.APPEND, DataOperations.REPLACE);

  Change rollback() {
    return IcebergConnector.withSameColumns(command, handle, datasets)
        .withSaveMode(SaveMode.OVERWRITE);
  }

  Change cherryPick(String snapshotId) {
    return publishing(snapshot -> String.valueOf(snapshot.snapshotId()).equals(snapshotId.strip()));
  }

  Change publish(String wapId) {
    return publishing(
        snapshot ->
            snapshot.summary() != null
                && wapId.equals(snapshot.summary().get(SnapshotSummary.STAGED_WAP_ID_PROP)));
  }

  Change fastForward(String branch) {
    return adding(
        table -> {
          Snapshot head = table.snapshot(branch);
          Snapshot current = table.currentSnapshot();
          return head == null || current == null
              ? List.of()
              : SnapshotUtil.ancestorsBetween(table, head.snapshotId(), current.snapshotId());
        });
  }

  private Change publishing(Predicate<Snapshot> chosen) {
    return adding(
        table ->
            StreamSupport.stream(table.snapshots().spliterator(), false).filter(chosen).toList());
  }

  private Change adding(Function<Table, Iterable<Snapshot>> snapshots) {
    boolean keepsRows =
        handle.table() instanceof SparkTable table
            && StreamSupport.stream(snapshots.apply(table.table()).spliterator(), false)
                .allMatch(snapshot -> KEEP_ROWS.contains(String.valueOf(snapshot.operation())));
    return keepsRows ? IcebergConnector.withSameColumns(command, handle, datasets) : rollback();
  }
}
