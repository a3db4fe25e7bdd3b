package com.invaract.sparkadapter.internal.written;

import com.invaract.contract.SaveMode;
import com.invaract.sparkadapter.internal.connector.Outcome;
import com.invaract.sparkadapter.internal.connector.RunningWrite;
import com.invaract.verification.internal.facts.Operation;
import com.invaract.verification.notification.WriteEvent.RuntimeViolation;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.streaming.FileStreamSink;
import org.jspecify.annotations.Nullable;

/** One command or one batch of a stream, between its check and its end. */
final class PendingWrite implements RunningWrite {
  private final Target target;
  private final Set<BadRowCounts> badRows = new LinkedHashSet<>(2);

  /** Set on the writing thread; all else belongs to the listener's. */
  private volatile Outcome reported = Outcome.UNKNOWN;

  private Outcome measured = Outcome.UNKNOWN;
  private boolean ranTasks;

  PendingWrite(Target target) {
    this.target = target;
  }

  Target target() {
    return target;
  }

  @Override
  public Operation operation() {
    return target.id().operation();
  }

  @Override
  public boolean mayDeleteRows() {
    return target.mayDeleteRows();
  }

  @Override
  public void report(Outcome outcome) {
    if (!reported.isCommit()) {
      reported = outcome;
    }
  }

  /** Takes in what its own execution did, or one that is nested in it. */
  void add(QueryExecution execution, @Nullable Outcome byTasks) {
    ranTasks |= byTasks != null;
    Outcome counts = PlanCounts.of(execution.executedPlan());
    if (!counts.isKnown() && byTasks != null && tasksCountRows(execution, byTasks)) {
      counts = target.hasFormat("jdbc") ? Outcome.counts(byTasks.rows(), null, null) : byTasks;
    }
    add(counts, execution.normalized());
  }

  void add(Outcome counts, LogicalPlan normalized) {
    if (counts.isKnown()) {
      measured = measured.isKnown() ? measured.plus(counts) : counts;
    }
    Optional.ofNullable(BadRowCounts.of(normalized)).ifPresent(badRows::add);
  }

  /** Empty when the command found its target there, and was told to ignore that. */
  Optional<Completed> completed(long nanos) {
    // What the tasks of a MERGE, UPDATE or DELETE write includes the rows that they copy.
    Outcome outcome = reported.isKnown() || operation().changesRowsInPlace() ? reported : measured;
    if (outcome.rows() == null && !operation().changesRowsInPlace()) {
      outcome =
          new Outcome(
              measured.rows(),
              outcome.bytes(),
              outcome.files(),
              outcome.deltaVersion(),
              outcome.icebergSnapshotId());
    }
    boolean storedNothing = outcome.isKnown() ? outcome.equals(Outcome.NOTHING) : !ranTasks;
    if (target.id().saveMode() == SaveMode.IGNORE && storedNothing) {
      return Optional.empty();
    }
    List<RuntimeViolation> violations =
        badRows.stream().flatMap(counts -> counts.read().stream()).toList();
    return Optional.of(new Completed(target, outcome, nanos, violations));
  }

  /**
   * Zero is also what a source reports that counts nothing, and Delta's tasks write its log too.
   */
  private boolean tasksCountRows(QueryExecution execution, Outcome byTasks) {
    return target.hasFormat("jdbc")
        || PlanKeys.sinkOfBatch(execution.logical()) instanceof FileStreamSink
        || (!target.hasFormat("delta") && !Objects.equals(byTasks.rows(), 0L));
  }
}
