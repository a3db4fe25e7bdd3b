package com.invaract.enforcement.internal.staging;

import com.invaract.contract.Dataset;
import com.invaract.enforcement.spi.DatasetChange;
import com.invaract.enforcement.spi.Execution;
import com.invaract.enforcement.spi.Execution.Progress;
import com.invaract.enforcement.spi.StatementFacts;
import com.invaract.verification.Violation;
import com.invaract.verification.spi.WriteVerdict;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What this application has done so far to its outputs and their stages. A statement counts by how
 * it ended, which is asked when the answer is first needed. Thread-safe.
 */
public final class ChangeLedger {
  private record Followed(
      List<DatasetChange> changes, List<WriteFindings> findings, Execution execution) {}

  private record WriteFindings(DatasetRef target, List<Violation> found) {}

  private final CheckedStages stages;
  private final HalfWrittenOutputs halfWritten;
  private final boolean changesData;
  private final Predicate<Dataset> asksToRestore;
  private final List<Followed> running = new ArrayList<>();

  /** Where no statement changes data, as under {@code checkOnly}, nothing is half written. */
  public ChangeLedger(
      StagedVerifier contract, boolean changesData, Predicate<Dataset> asksToRestore) {
    this.stages = new CheckedStages(contract);
    this.halfWritten = new HalfWrittenOutputs(contract);
    this.changesData = changesData;
    this.asksToRestore = asksToRestore;
  }

  /** Called with a statement that is let through, before it runs. */
  public synchronized void expect(StatementFacts facts, List<WriteVerdict> verdicts) {
    settle();
    facts.changes().forEach(halfWritten::expect);
    for (StatementFacts.Refusal refusal : facts.refusals()) {
      if (refusal.target() == null) {
        stages.forgetAll();
      }
    }
    boolean matters = false;
    for (DatasetChange change : facts.changes()) {
      matters |= stages.concerns(change) || (changesData && halfWritten.concerns(change));
    }
    if (matters) {
      facts.execution().follow();
      List<WriteFindings> findings =
          verdicts.stream()
              .map(each -> new WriteFindings(each.write().target(), each.result().violations()))
              .toList();
      running.add(new Followed(facts.changes(), findings, facts.execution()));
    }
  }

  /** Called when a statement runs although it could not be read, so that any stage may change. */
  public synchronized void expectUnknown() {
    settle();
    stages.forgetAll();
  }

  /** The findings that were let through to this stage; empty if it is not a checked one. */
  public synchronized Optional<List<Violation>> stageFindings(DatasetRef stage, Dataset output) {
    settle();
    return stages.findings(stage, output);
  }

  /** Whether a write to this dataset would refill a half-written output, or its stage. */
  public synchronized boolean refillsAt(DatasetRef target) {
    settle();
    return !halfWritten.refilledAt(target).isEmpty();
  }

  /** The finding on a statement that relies on changes which a restore has undone. */
  public synchronized Optional<Violation> afterRestore(StatementFacts facts, DatasetRef target) {
    for (DatasetChange change : facts.changes()) {
      Optional<Violation> found = halfWritten.afterRestore(change);
      if (found.isPresent() && change.target().equals(target)) {
        return found;
      }
    }
    return Optional.empty();
  }

  /** Whether stopping a write to this dataset would restore an output. */
  public synchronized boolean restoresAt(DatasetRef target) {
    settle();
    return halfWritten.refilledAt(target).stream().anyMatch(this::isRestorable);
  }

  /**
   * Restores the outputs that a stopped statement was to refill, where they ask for it.
   *
   * @param isFollowed whether the statement had been let through, as one that a row stops has
   * @return what is or was half written, in sentences that begin with a space; empty for nothing
   */
  public synchronized String stopped(List<DatasetRef> targets, boolean isFollowed) {
    settle();
    return halfWritten.report(
        targets.stream()
            .flatMap(target -> halfWritten.refilledAt(target).stream())
            .distinct()
            .filter(this::isRestorable)
            // Another thread's write would land on top of the restored rows.
            .filter(output -> runningOn(output) <= (isFollowed ? 1 : 0))
            .toList());
  }

  private boolean isRestorable(HalfWrittenOutput half) {
    return half.canBeUndone() && asksToRestore.test(half.output);
  }

  private long runningOn(HalfWrittenOutput output) {
    return running.stream()
        .filter(each -> each.changes().stream().anyMatch(output::isChangedBy))
        .count();
  }

  private void settle() {
    for (Iterator<Followed> each = running.iterator(); each.hasNext(); ) {
      Followed statement = each.next();
      Progress progress = statement.execution().progress();
      if (progress != Progress.RUNNING) {
        each.remove();
      }
      if (progress == Progress.COMPLETED || progress == Progress.FAILED) {
        statement
            .changes()
            .forEach(change -> note(change, statement, progress == Progress.COMPLETED));
      }
    }
  }

  private void note(DatasetChange change, Followed statement, boolean completed) {
    List<Violation> found =
        statement.findings().stream()
            .filter(each -> each.target().equals(change.target()))
            .flatMap(each -> each.found().stream())
            .toList();
    stages.note(change, found, completed);
    if (completed && changesData) {
      halfWritten.note(change, statement.execution());
    }
  }
}
