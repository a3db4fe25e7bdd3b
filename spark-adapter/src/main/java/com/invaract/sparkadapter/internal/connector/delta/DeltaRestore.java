package com.invaract.sparkadapter.internal.connector.delta;

import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.shim.InterfaceProxy;
import com.invaract.sparkadapter.internal.statement.TableCommit;
import com.invaract.sparkadapter.internal.statement.TableVersions;
import com.invaract.sparkadapter.internal.statement.UndoStatements;
import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import org.apache.spark.sql.delta.OptimisticTransaction;
import org.apache.spark.sql.delta.TransactionExecutionObserver;
import org.apache.spark.sql.delta.TransactionExecutionObserver$;

/**
 * Undoes commits with Delta's own RESTORE. That commits as the version after the one that its
 * transaction read, and never retries. So it is enough to check that version as the transaction
 * starts.
 */
record DeltaRestore(DatasetRef table, DatasetResolver datasets) implements TableVersions {
  /** Ends a RESTORE before it has done anything. */
  private static final class Overtaken extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  @Override
  public Optional<String> undoStatement(List<TableCommit> commits) {
    return Optional.of(restore(table.location(), commits));
  }

  @Override
  public Optional<String> undo(List<TableCommit> commits) {
    LongSummaryStatistics versions = versions(commits);
    if (versions.getMax() - versions.getMin() + 1 != versions.getCount()) {
      return Optional.of(ANOTHER_WRITER);
    }
    ThreadLocal<TransactionExecutionObserver> observers =
        TransactionExecutionObserver$.MODULE$.threadObserver();
    TransactionExecutionObserver outer = observers.get();
    observers.set(
        InterfaceProxy.observing(
            TransactionExecutionObserver.class,
            outer,
            "startingTransaction",
            started -> requireOnTop((OptimisticTransaction) started, commits)));
    try {
      String path = table.storage().map(at -> datasets.storage().path(at).toString()).orElse("");
      UndoStatements.run(restore(path, commits), datasets.session());
      return Optional.empty();
    } catch (Overtaken | io.delta.exceptions.ConcurrentWriteException e) {
      return Optional.of(ANOTHER_WRITER);
    } finally {
      observers.set(outer);
    }
  }

  private static void requireOnTop(OptimisticTransaction transaction, List<TableCommit> commits) {
    if (transaction.readVersion() != versions(commits).getMax()
        || !commits.stream()
            .allMatch(commit -> commit.table().equals(transaction.metadata().id()))) {
      throw new Overtaken();
    }
  }

  private String restore(String path, List<TableCommit> commits) {
    CatalogIdentity entry = table.catalog();
    return "RESTORE TABLE "
        + (entry == null ? "delta." + UndoStatements.quoted(path) : UndoStatements.fullName(entry))
        + " TO VERSION AS OF "
        + (versions(commits).getMin() - 1);
  }

  private static LongSummaryStatistics versions(List<TableCommit> commits) {
    return commits.stream().mapToLong(TableCommit::id).summaryStatistics();
  }
}
