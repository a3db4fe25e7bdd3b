package com.invaract.sparkadapter.internal.provenance;

import com.invaract.sparkadapter.internal.shim.PlanShim;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.streaming.WriteToStream;

/**
 * What this application has put under its scratch locations. A statement counts once it has
 * succeeded. While it runs, a read may find the old rows or the new.
 */
public final class ScratchMemory {
  private final TraceIndex current = new TraceIndex();

  /** Rows that only an earlier version or a branch has. */
  private final TraceIndex otherVersions = new TraceIndex();

  private final Set<List<ScratchUpdate>> running =
      Collections.newSetFromMap(new IdentityHashMap<>());
  private final StatementOutcomes outcomes = new StatementOutcomes();

  /** Called with a statement that has passed its check, and is about to run. */
  public void expect(
      List<LogicalPlan> commands, List<ScratchUpdate> updates, SparkContext context) {
    if (commands.stream()
        .anyMatch(c -> c instanceof WriteToStream || PlanShim.runsDuringAnalysis(c))) {
      // Neither has an execution whose end tells the outcome. A stream may add rows at any time.
      outcomes.catchUp();
      updates.forEach(this::applyInPart);
      return;
    }
    synchronized (this) {
      running.add(updates);
    }
    outcomes.await(commands, outcome -> ended(updates, outcome), context);
  }

  /** What fed the rows that a read finds now; none where this application has written nothing. */
  public List<SourceTrace> find(DatasetRef dataset) {
    outcomes.catchUp();
    synchronized (this) {
      List<SourceTrace> found = current.find(dataset);
      if (!found.isEmpty()) {
        TraceIndex coming = new TraceIndex();
        running.forEach(
            all -> all.forEach(each -> coming.add(each.target(), List.of(each.rows()))));
        found.addAll(coming.find(dataset));
      }
      return found;
    }
  }

  /** What fed the rows that only other versions of this dataset have. */
  public List<SourceTrace> findInOtherVersions(DatasetRef dataset) {
    outcomes.catchUp();
    synchronized (this) {
      return otherVersions.find(dataset);
    }
  }

  /** Whether all of this dataset is known, and not just some directories in it. */
  public boolean covers(DatasetRef dataset) {
    outcomes.catchUp();
    synchronized (this) {
      return current.covers(dataset);
    }
  }

  /** For a command that runs although its target is unknown: it may restore any table. */
  public void rewindAll() {
    outcomes.catchUp();
    synchronized (this) {
      current.addAll(otherVersions);
    }
  }

  public void end() {
    outcomes.end();
  }

  private synchronized void ended(List<ScratchUpdate> updates, StatementOutcomes.Ending outcome) {
    running.remove(updates);
    for (ScratchUpdate update : updates) {
      if (outcome == StatementOutcomes.Ending.SUCCEEDED) {
        apply(update);
      } else if (outcome == StatementOutcomes.Ending.PARTLY_RUN
          || (outcome == StatementOutcomes.Ending.FAILED && !update.isAtomic())) {
        applyInPart(update);
      }
    }
  }

  private void apply(ScratchUpdate update) {
    DatasetRef target = update.target();
    switch (update.kind()) {
      case ADD -> current.add(target, List.of(update.earlier(), update.rows()));
      case SET_ASIDE -> otherVersions.add(target, List.of(update.earlier(), update.rows()));
      case REWIND -> {
        current.add(target, otherVersions.find(target));
        current.add(target, List.of(update.earlier(), update.rows()));
      }
      case REPLACE -> {
        if (ScratchUpdate.keepsVersions(target)) {
          otherVersions.add(target, current.find(target));
          otherVersions.add(target, List.of(update.earlier()));
        } else {
          otherVersions.remove(target);
        }
        current.remove(target);
        current.add(target, List.of(update.rows()));
      }
      case FORGET -> {
        current.remove(target);
        otherVersions.remove(target);
      }
    }
  }

  /** Any of the old rows may be there, and any of the new. */
  private synchronized void applyInPart(ScratchUpdate update) {
    if (update.kind() == ScratchUpdate.Kind.REPLACE) {
      // Only for a format that keeps versions does the update tell whether data was there.
      if (current.covers(update.target()) || ScratchUpdate.keepsVersions(update.target())) {
        current.add(update.target(), List.of(update.earlier(), update.rows()));
      }
    } else if (update.kind() != ScratchUpdate.Kind.FORGET) {
      apply(update);
    }
  }
}
