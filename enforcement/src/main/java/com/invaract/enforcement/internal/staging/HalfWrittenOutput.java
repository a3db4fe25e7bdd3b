package com.invaract.enforcement.internal.staging;

import com.invaract.contract.Dataset;
import com.invaract.enforcement.spi.DatasetChange;
import com.invaract.enforcement.spi.RedactedCause;
import com.invaract.enforcement.spi.Undo;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A dataset that this application has emptied, changed or renamed, and not refilled. */
final class HalfWrittenOutput {
  private static final Logger LOG = LoggerFactory.getLogger("com.invaract.Invaract");

  final Dataset output;
  final DatasetRef dataset;
  private final Set<String> causes = new LinkedHashSet<>();

  /** The latest first. Null once there is a change that can't be taken back. */
  private @Nullable Deque<Undo> undos = new ArrayDeque<>();

  /** The name that the table has now, if it was renamed. */
  private @Nullable DatasetRef aside;

  private boolean wasRenamed;

  HalfWrittenOutput(Dataset output, DatasetRef dataset) {
    this.output = output;
    this.dataset = dataset;
  }

  /** Whether the change is to this dataset, under its own name or the one that it was given. */
  boolean isChangedBy(DatasetChange change) {
    return SameDataset.holds(dataset, change.target())
        || isAside(change.target())
        || isRenamedBy(change);
  }

  boolean isRefilledBy(DatasetChange change) {
    return change.kind().fills() && SameDataset.holds(dataset, change.target());
  }

  /** Takes a completed change that does not refill it. */
  void add(DatasetChange change, Optional<Undo> undo) {
    boolean isRenamed = isRenamedBy(change);
    if (isRenamed || change.kind().halfWrites()) {
      String name = isRenamed ? "RENAME to " + change.target().describe() : change.kind().name();
      causes.add(name + " (" + change.command() + ")");
    }
    // A table that is renamed back must still be the one that left, and find its name free.
    boolean isReversible = aside == null || (isRenamed && isAside(change.from()));
    if (undos == null || undo.isEmpty() || !isReversible) {
      undos = null;
    } else {
      Optional<Undo> merged =
          Optional.ofNullable(undos.peek()).flatMap(last -> last.mergedWith(undo.get()));
      if (merged.isPresent()) {
        undos.pop();
      }
      undos.push(merged.orElse(undo.get()));
    }
    aside = isRenamed ? change.target() : aside;
    wasRenamed |= isRenamed;
  }

  boolean canBeUndone() {
    return undos != null;
  }

  boolean wasRenamed() {
    return wasRenamed;
  }

  /** Says what was done to it, and how to undo that. */
  String describe() {
    String state =
        "Output '%s' at %s is half written, by this application's earlier %s."
            .formatted(output.name(), dataset.describe(), causes());
    return state
        + statements()
            .map(sql -> " If nobody else has changed it since, this undoes that: " + sql + ";")
            .orElse(" Invaract knows no statement that undoes that, so write the output again.");
  }

  /** Takes the changes back, the latest first, and stops at the first that it can't. */
  Restoration restore() {
    Deque<Undo> left = Objects.requireNonNull(undos);
    int steps = left.size();
    boolean mayHaveChanged = false;
    while (!left.isEmpty()) {
      String failure;
      try {
        Optional<String> obstacle = left.element().run();
        if (obstacle.isEmpty()) {
          left.pop();
          aside = null;
          continue;
        }
        failure =
            (left.size() == steps
                    ? "Invaract undid nothing, because "
                    : "Invaract undid only the last of these changes, because ")
                + obstacle.get();
      } catch (Exception | LinkageError | AssertionError e) {
        LOG.warn("Invaract failed to restore an output", RedactedCause.of(e));
        mayHaveChanged = true;
        failure =
            "Invaract's own undo failed with %s, so look at the table first"
                .formatted(e.getClass().getSimpleName());
      }
      return new Restoration(
          false, mayHaveChanged || left.size() < steps, describe() + " " + failure + ".");
    }
    return new Restoration(
        true,
        true,
        "Invaract restored output '%s' at %s, by undoing this application's earlier %s."
            .formatted(output.name(), dataset.describe(), causes()));
  }

  /** How an attempt to restore went, and the sentences that say so. */
  record Restoration(boolean isWhole, boolean mayHaveChanged, String text) {}

  String causes() {
    return String.join(" and ", causes);
  }

  private Optional<String> statements() {
    if (undos == null) {
      return Optional.empty();
    }
    try {
      List<String> known = undos.stream().flatMap(undo -> undo.statement().stream()).toList();
      return known.size() == undos.size()
          ? Optional.of(String.join("; ", known))
          : Optional.empty();
    } catch (Exception | LinkageError e) {
      // The rejection matters more than its advice.
      LOG.warn("Invaract can't tell how to undo a change", RedactedCause.of(e));
      return Optional.empty();
    }
  }

  boolean isRenamedBy(DatasetChange change) {
    return change.from() != null
        && (SameDataset.is(dataset, change.from()) || isAside(change.from()));
  }

  private boolean isAside(@Nullable DatasetRef table) {
    return aside != null && table != null && SameDataset.is(aside, table);
  }
}
