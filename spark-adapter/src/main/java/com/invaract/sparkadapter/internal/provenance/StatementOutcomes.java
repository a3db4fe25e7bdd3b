package com.invaract.sparkadapter.internal.provenance;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.WeakIdentityMap;
import com.invaract.sparkadapter.internal.shim.PlanKeys;
import com.invaract.sparkadapter.internal.shim.SelectiveEventQueue;
import com.invaract.sparkadapter.internal.statement.Statement;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Learns how statements end. Spark tells that only through its listener bus, a little later, so
 * {@link #catchUp} waits until this listener has heard of all that has ended by now.
 */
public final class StatementOutcomes extends SparkListener {
  private static final Logger LOG = LoggerFactory.getLogger(StatementOutcomes.class);

  /** A queue of its own, in which no slow listener or sink can hold up the job. */
  private static final String QUEUE = "invaractScratch";

  /** How long to wait for a marker that the queue may have dropped. */
  private static final long MOST_SECONDS = 10;

  private final WeakIdentityMap<Awaited> awaited = new WeakIdentityMap<>();
  private final AtomicInteger open = new AtomicInteger();
  private volatile @Nullable SparkContext context;

  /** How a statement ended. */
  public enum Ending {
    SUCCEEDED,
    FAILED,
    /** It failed before it touched anything, or was checked anew before it ran. */
    NOT_RUN,
    /** It has several commands, of which some may have succeeded. */
    PARTLY_RUN
  }

  private record Awaited(int commands, AtomicInteger toCome, Consumer<Ending> then) {}

  /** Comes out of the queue after every event that went in before it. */
  private record Marker(StatementOutcomes listener, CountDownLatch heard)
      implements SparkListenerEvent {
    @Override
    public boolean logEvent() {
      return false;
    }
  }

  /** Calls {@code then} once, on the listener's thread, when the commands have ended. */
  public synchronized void await(
      List<LogicalPlan> commands, Consumer<Ending> then, SparkContext running) {
    if (context == null) {
      SelectiveEventQueue.open(
          running, QUEUE, Set.of(), Set.of(SparkListenerSQLExecutionEnd.class, Marker.class));
      running.listenerBus().addToQueue(this, QUEUE);
      context = running;
    }
    catchUp();
    open.incrementAndGet();
    Awaited statement = new Awaited(commands.size(), new AtomicInteger(commands.size()), then);
    for (LogicalPlan command : commands) {
      Awaited before = awaited.remove(PlanKeys.of(command));
      if (before != null) {
        finish(before, Ending.NOT_RUN);
      }
      awaited.put(PlanKeys.of(command), statement);
    }
  }

  public void catchUp() {
    SparkContext running = context;
    if (open.get() == 0 || running == null || running.isStopped()) {
      return;
    }
    Marker marker = new Marker(this, new CountDownLatch(1));
    running.listenerBus().post(marker);
    try {
      if (!marker.heard().await(MOST_SECONDS, TimeUnit.SECONDS)) {
        LOG.warn("Spark has not told how a statement ended, so it counts as still running");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  public synchronized void end() {
    if (context != null) {
      context.listenerBus().removeListener(this);
      context = null;
    }
  }

  @Override
  public void onOtherEvent(SparkListenerEvent event) {
    if (event instanceof Marker marker && marker.listener() == this) {
      marker.heard().countDown();
    } else if (open.get() > 0
        && event instanceof SparkListenerSQLExecutionEnd end
        && end.qe() != null) {
      try {
        for (LogicalPlan command : Statement.commands(end.qe().logical())) {
          ended(command, Scala.orNull(end.executionFailure()));
        }
      } catch (RuntimeException | LinkageError | StackOverflowError e) {
        // Spark stops the application when a listener throws an Error. A message may quote the
        // plan.
        LOG.warn(
            "Invaract could not record the end of a statement, because of {}",
            e.getClass().getName());
      }
    }
  }

  private void ended(LogicalPlan command, @Nullable Throwable failure) {
    Awaited statement = awaited.remove(PlanKeys.of(command));
    if (statement == null) {
      return;
    }
    if (failure == null) {
      if (statement.toCome().getAndDecrement() == 1) {
        tell(statement, Ending.SUCCEEDED);
      }
    } else if (statement.commands() > 1) {
      finish(statement, Ending.PARTLY_RUN);
    } else {
      finish(statement, failure instanceof AnalysisException ? Ending.NOT_RUN : Ending.FAILED);
    }
  }

  private void finish(Awaited statement, Ending outcome) {
    if (statement.toCome().getAndSet(0) > 0) {
      tell(statement, outcome);
    }
  }

  private void tell(Awaited statement, Ending outcome) {
    statement.then().accept(outcome);
    open.decrementAndGet();
  }
}
