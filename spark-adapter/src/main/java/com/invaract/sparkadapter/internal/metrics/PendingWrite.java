package com.invaract.sparkadapter.internal.metrics;

import com.invaract.contract.SaveMode;
import com.invaract.sparkadapter.internal.shim.FileSink;
import com.invaract.sparkadapter.internal.shim.PlanKeys;
import com.invaract.sparkadapter.internal.statement.RunningWrite;
import com.invaract.sparkadapter.internal.statement.WriteCounts;
import com.invaract.verification.notification.WriteEvent.RuntimeViolation;
import com.invaract.verification.spi.facts.Operation;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.QueryExecution;
import org.jspecify.annotations.Nullable;

/** One command or one batch of a stream, between its check and its end. */
final class PendingWrite implements RunningWrite {
  private final WriteTarget target;
  private final Set<BadRowCounts> badRows = new LinkedHashSet<>(2);

  /** Set on the writing thread. Only the listener's thread uses the other fields. */
  private volatile WriteCounts reported = WriteCounts.UNKNOWN;

  private WriteCounts measured = WriteCounts.UNKNOWN;
  private boolean ranTasks;

  PendingWrite(WriteTarget target) {
    this.target = target;
  }

  WriteTarget target() {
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
  public void report(WriteCounts outcome) {
    if (!reported.isCommit()) {
      reported = outcome;
    }
  }

  /** Adds the counts of the write's own execution, or of one that is nested in it. */
  void add(QueryExecution execution, @Nullable WriteCounts byTasks) {
    ranTasks |= byTasks != null;
    WriteCounts counts = PlanCounts.of(execution.executedPlan());
    if (!counts.isKnown() && byTasks != null && tasksCountRows(execution, byTasks)) {
      counts = target.hasFormat("jdbc") ? WriteCounts.counts(byTasks.rows(), null, null) : byTasks;
    }
    add(counts, execution.normalized());
  }

  void add(WriteCounts counts, LogicalPlan normalized) {
    if (counts.isKnown()) {
      measured = measured.isKnown() ? measured.plus(counts) : counts;
    }
    Optional.ofNullable(BadRowCounts.of(normalized)).ifPresent(badRows::add);
  }

  /** Empty when the command found its target there, and was told to ignore that. */
  Optional<CompletedWrite> completed(long nanos) {
    // The task counts of a MERGE, UPDATE or DELETE include the rows that it only copies.
    WriteCounts outcome =
        reported.isKnown() || operation().changesRowsInPlace() ? reported : measured;
    if (outcome.rows() == null && !operation().changesRowsInPlace()) {
      outcome =
          new WriteCounts(
              measured.rows(),
              outcome.bytes(),
              outcome.files(),
              outcome.deltaVersion(),
              outcome.icebergSnapshotId());
    }
    if (target.id().saveMode() == SaveMode.IGNORE && storedNothing(outcome)) {
      return Optional.empty();
    }
    List<RuntimeViolation> violations = new ArrayList<>(0);
    Long quarantined = null;
    for (BadRowCounts counts : badRows) {
      violations.addAll(counts.read());
      quarantined = quarantined == null ? counts.quarantined() : quarantined;
    }
    return Optional.of(new CompletedWrite(target, outcome, nanos, violations, quarantined));
  }

  private boolean storedNothing(WriteCounts outcome) {
    return outcome.isKnown() ? outcome.equals(WriteCounts.NOTHING) : !ranTasks;
  }

  /** A count of zero may mean that the source counts nothing. Delta's counts include its log. */
  private boolean tasksCountRows(QueryExecution execution, WriteCounts byTasks) {
    return target.hasFormat("jdbc")
        || FileSink.is(PlanKeys.sinkOfBatch(execution.logical()))
        || (!target.hasFormat("delta") && !Objects.equals(byTasks.rows(), 0L));
  }
}
