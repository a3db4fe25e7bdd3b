package com.invaract.sparkadapter.internal.connector.iceberg;

import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.sparkadapter.internal.statement.TableCommit;
import com.invaract.sparkadapter.internal.statement.TableVersions;
import com.invaract.sparkadapter.internal.statement.UndoStatements;
import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.spark.Spark3Util;
import org.apache.iceberg.spark.source.SparkTable;

/**
 * Undoes commits by making an earlier snapshot current. Iceberg's own rollback retries on top of
 * whatever it finds, so this swaps the metadata itself, which fails if that has changed.
 */
record IcebergRollback(DatasetRef table, DatasetResolver datasets) implements TableVersions {
  @Override
  public Optional<String> undoStatement(List<TableCommit> commits) {
    CatalogIdentity entry = table.catalog();
    if (entry == null) {
      return Optional.empty();
    }
    String name = UndoStatements.nameInCatalog(entry).replace("\\", "\\\\").replace("'", "\\'");
    return operations(entry)
        .flatMap(stored -> parent(stored.refresh(), commits.get(0).id()))
        .map(
            before ->
                "CALL "
                    + UndoStatements.quoted(entry.catalogName())
                    + ".system.rollback_to_snapshot('"
                    + name
                    + "', "
                    + before
                    + ")");
  }

  @Override
  public Optional<String> undo(List<TableCommit> commits) {
    CatalogIdentity entry = table.catalog();
    Optional<TableOperations> stored = entry == null ? Optional.empty() : operations(entry);
    if (entry == null || stored.isEmpty()) {
      return Optional.of("no catalog has the table");
    }
    TableMetadata base = stored.get().refresh();
    Optional<Long> at = Optional.ofNullable(base.currentSnapshot()).map(Snapshot::snapshotId);
    for (int i = commits.size() - 1; i >= 0; i--) {
      if (!at.equals(Optional.of(commits.get(i).id()))) {
        return Optional.of(ANOTHER_WRITER);
      }
      at = parent(base, commits.get(i).id());
      if (at.isEmpty()) {
        return Optional.of("the table has no snapshot from before those changes");
      }
    }
    try {
      stored
          .get()
          .commit(
              base,
              TableMetadata.buildFrom(base)
                  .setBranchSnapshot(at.orElseThrow(), SnapshotRef.MAIN_BRANCH)
                  .build());
    } catch (CommitFailedException e) {
      return Optional.of(ANOTHER_WRITER);
    }
    datasets.session().catalog().refreshTable(UndoStatements.fullName(entry));
    return Optional.empty();
  }

  /** Empty for a table's first snapshot, and when either has expired. */
  private static Optional<Long> parent(TableMetadata metadata, long snapshotId) {
    return Optional.ofNullable(metadata.snapshot(snapshotId))
        .map(Snapshot::parentId)
        .filter(parent -> metadata.snapshot(parent) != null);
  }

  private Optional<TableOperations> operations(CatalogIdentity entry) {
    List<String> name = new ArrayList<>(List.of(entry.catalogName()));
    name.addAll(entry.namespace());
    name.add(entry.table());
    Spark3Util.CatalogAndIdentifier found =
        Spark3Util.catalogAndIdentifier(datasets.session(), name);
    return TableHandle.load(found.catalog(), found.identifier())
        .map(
            handle ->
                handle.table() instanceof SparkTable loaded
                        && loaded.table() instanceof HasTableOperations stored
                    ? stored.operations()
                    : null);
  }
}
