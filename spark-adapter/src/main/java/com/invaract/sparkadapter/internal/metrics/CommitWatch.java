package com.invaract.sparkadapter.internal.metrics;

import com.invaract.sparkadapter.internal.statement.Connector;
import com.invaract.sparkadapter.internal.statement.RunningWrite;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Connects Delta's and Iceberg's JVM-wide commit hooks to each application's writes. */
final class CommitWatch {
  private static final Logger LOG = LoggerFactory.getLogger(CommitWatch.class);
  private static final Set<Watcher> APPLICATIONS = new CopyOnWriteArraySet<>();
  private static final Map<Class<?>, Runnable> HOOKS = new ConcurrentHashMap<>();

  /** Knows which of its writes the calling thread is carrying out. */
  interface Watcher {
    Optional<? extends RunningWrite> running();
  }

  private CommitWatch() {}

  static void add(Watcher writes, List<Connector> connectors) {
    connectors.forEach(each -> HOOKS.computeIfAbsent(each.getClass(), type -> hookInto(each)));
    APPLICATIONS.add(writes);
  }

  static void remove(Watcher writes) {
    APPLICATIONS.remove(writes);
  }

  /** Called on a thread that is about to write. */
  static void watchThisThread() {
    HOOKS.values().forEach(Runnable::run);
  }

  private static List<RunningWrite> running() {
    List<RunningWrite> running = new ArrayList<>(1);
    APPLICATIONS.forEach(writes -> writes.running().ifPresent(running::add));
    return running;
  }

  private static Runnable hookInto(Connector connector) {
    try {
      return connector.watchCommits(CommitWatch::running);
    } catch (RuntimeException | LinkageError e) {
      LOG.warn("WRITE events may lack their Delta or Iceberg commits", e);
      return () -> {};
    }
  }
}
