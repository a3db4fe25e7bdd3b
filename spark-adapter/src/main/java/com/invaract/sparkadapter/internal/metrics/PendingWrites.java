package com.invaract.sparkadapter.internal.metrics;

import com.invaract.sparkadapter.internal.WeakIdentityMap;
import com.invaract.sparkadapter.internal.shim.PlanKeys;
import com.invaract.sparkadapter.internal.shim.SqlExecutions;
import com.invaract.verification.notification.spi.SinkThreads;
import java.util.Optional;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.streaming.WriteToStream;
import org.apache.spark.sql.execution.QueryExecution;
import org.jspecify.annotations.Nullable;

/**
 * The writes that were checked and have not ended. An entry goes at its execution's end, or with
 * its plan if that never runs.
 */
final class PendingWrites implements CommitWatch.Watcher {
  /**
   * The write that an execution belongs to.
   *
   * @param statement null when the execution is only nested in the write
   */
  record Part(PendingWrite write, @Nullable PendingStatement statement) {}

  private final SparkContext context;
  private final WeakIdentityMap<Part> parts = new WeakIdentityMap<>();
  private final WeakIdentityMap<WriteTarget> sinks = new WeakIdentityMap<>();

  PendingWrites(SparkContext context) {
    this.context = context;
  }

  /** Leaves out a sink's own write, which gives no event. */
  void add(LogicalPlan command, WriteTarget target, PendingStatement statement) {
    if (SinkThreads.isCurrent()) {
      return;
    }
    if (command instanceof WriteToStream start) {
      sinks.put(start.sink(), target);
    } else {
      parts.put(PlanKeys.of(command), part(target, statement));
    }
  }

  /** Notes a plan that the write on this thread, if there is one, is about to run for itself. */
  void addIfNested(LogicalPlan plan) {
    // The write of a CTAS may already have its execution, which knows it as it was before analysis.
    Optional<QueryExecution> own =
        SqlExecutions.current(context).filter(each -> find(each) == null);
    Optional<Part> ctas = own.flatMap(each -> SqlExecutions.ctasAround(context)).map(this::find);
    ctas.ifPresent(part -> parts.put(key(own.orElseThrow()), new Part(part.write(), null)));
    running()
        .filter(write -> !SinkThreads.isCurrent())
        .ifPresent(
            write -> {
              Object key = PlanKeys.of(plan);
              if (parts.get(key) == null) {
                parts.put(key, new Part(write, null));
              }
            });
  }

  @Override
  public Optional<PendingWrite> running() {
    return SqlExecutions.current(context).map(this::find).map(Part::write);
  }

  /** Null for an execution that is no part of a write. */
  @Nullable Part take(QueryExecution execution) {
    return find(execution) == null ? null : parts.remove(key(execution));
  }

  @Nullable Part take(LogicalPlan command) {
    return parts.remove(PlanKeys.of(command));
  }

  int size() {
    return parts.size() + sinks.size();
  }

  private @Nullable Part find(QueryExecution execution) {
    Part known = parts.get(key(execution));
    Object sinkOfBatch = known == null ? PlanKeys.sinkOfBatch(execution.logical()) : null;
    WriteTarget sink = sinkOfBatch == null ? null : sinks.get(sinkOfBatch);
    if (sink == null) {
      return known;
    }
    Part batch = part(sink, new PendingStatement());
    parts.put(key(execution), batch);
    return batch;
  }

  private static Part part(WriteTarget target, PendingStatement statement) {
    statement.expect(target);
    return new Part(new PendingWrite(target), statement);
  }

  private static Object key(QueryExecution execution) {
    return PlanKeys.of(execution.logical());
  }
}
