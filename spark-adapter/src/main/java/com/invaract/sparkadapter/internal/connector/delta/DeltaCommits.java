package com.invaract.sparkadapter.internal.connector.delta;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.shim.InterfaceProxy;
import com.invaract.sparkadapter.internal.shim.SparkMethod;
import com.invaract.sparkadapter.internal.statement.RunningWrite;
import com.invaract.sparkadapter.internal.statement.TableCommit;
import com.invaract.sparkadapter.internal.statement.WriteCounts;
import com.invaract.verification.spi.facts.Operation;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.spark.sql.delta.NoOpTransactionExecutionObserver$;
import org.apache.spark.sql.delta.OptimisticTransaction;
import org.apache.spark.sql.delta.TransactionExecutionObserver;
import org.apache.spark.sql.delta.TransactionExecutionObserver$;
import org.apache.spark.sql.delta.hooks.PostCommitHook;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Learns a write's Delta version from the transaction that committed it, because the table's latest
 * version may be another writer's. The observer and the hook are proxies, because Delta changes
 * both interfaces between releases.
 */
final class DeltaCommits {
  private static final Logger LOG = LoggerFactory.getLogger(DeltaCommits.class);
  private static final TransactionExecutionObserver DEFAULT =
      NoOpTransactionExecutionObserver$.MODULE$;

  private final Supplier<List<RunningWrite>> running;
  private final TransactionExecutionObserver observer;

  DeltaCommits(Supplier<List<RunningWrite>> running) {
    this.running = running;
    this.observer =
        InterfaceProxy.observing(
            TransactionExecutionObserver.class,
            DEFAULT,
            "startingTransaction",
            started -> harmlessly(() -> follow((OptimisticTransaction) started)));
  }

  /** Observes the transactions that this thread starts, unless the job has its own observer. */
  void watchThisThread() {
    ThreadLocal<TransactionExecutionObserver> current =
        TransactionExecutionObserver$.MODULE$.threadObserver();
    if (current.get() == DEFAULT) {
      current.set(observer);
    }
  }

  private void follow(OptimisticTransaction transaction) {
    for (RunningWrite write : running.get()) {
      // Delta commits nothing for a statement that turns out to change nothing.
      write.report(WriteCounts.NOTHING);
      Consumer<Object[]> committed =
          arguments -> {
            write.report(WriteCounts.UNKNOWN);
            harmlessly(
                () ->
                    write.committed(
                        new TableCommit(transaction.metadata().id(), version(arguments))));
            harmlessly(() -> write.report(outcome(write, transaction, version(arguments))));
          };
      transaction.registerPostCommitHook(
          InterfaceProxy.callback(PostCommitHook.class, "run", committed));
    }
  }

  /** Newer releases give a hook the committed transaction, and not its parts. */
  private static long version(Object[] hookArguments) {
    return hookArguments.length > 2
        ? (Long) hookArguments[2]
        : SparkMethod.DELTA_COMMITTED_VERSION.on(hookArguments[1], Long.class);
  }

  private static WriteCounts outcome(
      RunningWrite write, OptimisticTransaction transaction, long version) {
    Map<String, String> metrics =
        Scala.optional(transaction.commitInfo().operationMetrics())
            .map(Scala::map)
            .orElse(Map.of());
    return new WriteCounts(
        rows(write.operation(), metrics),
        first(metrics, "numAddedBytes", "numTargetBytesAdded", "numOutputBytes"),
        first(metrics, "numAddedFiles", "numTargetFilesAdded", "numFiles"),
        version,
        null);
  }

  private static @Nullable Long rows(Operation operation, Map<String, String> metrics) {
    return switch (operation) {
      case DELETE -> first(metrics, "numDeletedRows");
      case UPDATE -> first(metrics, "numUpdatedRows");
      case MERGE ->
          metrics.containsKey("numTargetRowsInserted")
              ? orZero(metrics, "numTargetRowsInserted")
                  + orZero(metrics, "numTargetRowsUpdated")
                  + orZero(metrics, "numTargetRowsDeleted")
              : null;
      // replaceWhere copies the other rows of the files that it rewrites.
      default ->
          metrics.containsKey("numOutputRows")
              ? orZero(metrics, "numOutputRows") - orZero(metrics, "numCopiedRows")
              : null;
    };
  }

  private static @Nullable Long first(Map<String, String> metrics, String... names) {
    for (String name : names) {
      String value = metrics.get(name);
      if (value != null) {
        return Long.valueOf(value);
      }
    }
    return null;
  }

  private static long orZero(Map<String, String> metrics, String name) {
    return Long.parseLong(metrics.getOrDefault(name, "0"));
  }

  private static void harmlessly(Runnable step) {
    try {
      step.run();
    } catch (RuntimeException | LinkageError e) {
      LOG.warn("A WRITE event will lack its Delta commit: {}", e.getClass().getName());
    }
  }
}
