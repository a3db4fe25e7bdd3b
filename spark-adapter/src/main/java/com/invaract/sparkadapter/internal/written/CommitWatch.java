package com.invaract.sparkadapter.internal.written;

import com.invaract.sparkadapter.internal.connector.Connectors;
import com.invaract.sparkadapter.internal.connector.RunningWrite;
import com.invaract.sparkadapter.internal.connector.delta.DeltaCommits;
import com.invaract.sparkadapter.internal.connector.iceberg.IcebergCommits;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Joins the table formats' hooks, which belong to the JVM, to the applications that report writes.
 */
final class CommitWatch {
  private static final Logger LOG = LoggerFactory.getLogger(CommitWatch.class);
  private static final Set<Expected> APPLICATIONS = new CopyOnWriteArraySet<>();
  private static final @Nullable Runnable WATCH_THREAD = hookIntoFormats();

  private CommitWatch() {}

  static void add(Expected writes) {
    APPLICATIONS.add(writes);
  }

  static void remove(Expected writes) {
    APPLICATIONS.remove(writes);
  }

  /** Called on a thread that is about to write. */
  static void watchThisThread() {
    if (WATCH_THREAD != null) {
      WATCH_THREAD.run();
    }
  }

  private static List<RunningWrite> running() {
    List<RunningWrite> running = new ArrayList<>(1);
    APPLICATIONS.forEach(writes -> writes.running().ifPresent(running::add));
    return running;
  }

  private static @Nullable Runnable hookIntoFormats() {
    try {
      if (Connectors.isPresent("org.apache.iceberg.events.Listeners")) {
        IcebergCommits.watch(CommitWatch::running);
      }
      return Connectors.isPresent("org.apache.spark.sql.delta.TransactionExecutionObserver")
          ? new DeltaCommits(CommitWatch::running)::watchThisThread
          : null;
    } catch (RuntimeException | LinkageError e) {
      LOG.warn("WRITE events may lack their Delta or Iceberg commits", e);
      return null;
    }
  }
}
