package com.invaract.sparkadapter.internal.connector.iceberg;

import com.invaract.sparkadapter.internal.statement.RunningWrite;
import com.invaract.sparkadapter.internal.statement.TableCommit;
import com.invaract.sparkadapter.internal.statement.WriteCounts;
import com.invaract.verification.spi.facts.Operation;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.events.CreateSnapshotEvent;
import org.apache.iceberg.events.Listeners;
import org.jspecify.annotations.Nullable;

/**
 * Learns a write's Iceberg snapshot on the thread that commits it, because the table's current
 * snapshot may be another writer's.
 */
final class IcebergCommits {
  private final Map<String, String> summary;

  private IcebergCommits(Map<String, String> summary) {
    this.summary = summary;
  }

  /** Call it once: Iceberg keeps a listener for the life of the JVM. */
  static void watch(Supplier<List<RunningWrite>> running) {
    Listeners.register(
        event ->
            running
                .get()
                .forEach(
                    write -> {
                      write.committed(new TableCommit(event.tableName(), event.snapshotId()));
                      write.report(
                          new IcebergCommits(event.summary()).outcome(write, event.snapshotId()));
                    }),
        CreateSnapshotEvent.class);
  }

  private WriteCounts outcome(RunningWrite write, long snapshotId) {
    return new WriteCounts(
        rows(write),
        count(SnapshotSummary.ADDED_FILE_SIZE_PROP),
        count(SnapshotSummary.ADDED_FILES_PROP) + count(SnapshotSummary.ADDED_DELETE_FILES_PROP),
        null,
        snapshotId);
  }

  /**
   * A summary counts the records of whole files, so it can't tell a copied row from a changed one.
   */
  private @Nullable Long rows(RunningWrite write) {
    long added = count(SnapshotSummary.ADDED_RECORDS_PROP);
    long inRemovedFiles = count(SnapshotSummary.DELETED_RECORDS_PROP);
    // A new deletion vector repeats the positions of the one that it replaces.
    long marked =
        count(SnapshotSummary.ADDED_POS_DELETES_PROP)
            - count(SnapshotSummary.REMOVED_POS_DELETES_PROP);
    if (!write.operation().changesRowsInPlace()) {
      return added;
    }
    if (inRemovedFiles > 0) {
      return write.operation() == Operation.DELETE && !hadDeletedRows()
          ? inRemovedFiles - added
          : null;
    }
    if (added == 0) {
      return marked;
    }
    // An updated row is both marked and added.
    return marked == 0 || !write.mayDeleteRows() ? added : null;
  }

  /** With delete files, a removed file's record count may include rows deleted earlier. */
  private boolean hadDeletedRows() {
    return count(SnapshotSummary.TOTAL_DELETE_FILES_PROP)
            + count(SnapshotSummary.REMOVED_DELETE_FILES_PROP)
        > 0;
  }

  /** Iceberg leaves out a count of zero. */
  private long count(String property) {
    return Long.parseLong(summary.getOrDefault(property, "0"));
  }
}
