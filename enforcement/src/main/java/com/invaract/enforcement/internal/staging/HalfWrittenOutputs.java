package com.invaract.enforcement.internal.staging;

import com.invaract.contract.Dataset;
import com.invaract.contract.SaveMode;
import com.invaract.enforcement.spi.DatasetChange;
import com.invaract.enforcement.spi.Execution;
import com.invaract.verification.Violation;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The outputs that this application has half written. Not thread-safe. */
final class HalfWrittenOutputs {
  private static final int MOST_SHOWN = 5;

  private final StagedVerifier contract;
  private final List<HalfWrittenOutput> all = new ArrayList<>();

  private final Set<RestoredOutput> restored = new LinkedHashSet<>();

  HalfWrittenOutputs(StagedVerifier contract) {
    this.contract = contract;
  }

  boolean concerns(DatasetChange change) {
    return all.stream().anyMatch(each -> each.isChangedBy(change)) || startedBy(change).isPresent();
  }

  /** Takes a change that is about to run. A DELETE is repeated even if it then finds no rows. */
  void expect(DatasetChange change) {
    restored.removeIf(each -> each.isStartedOverBy(change));
  }

  Optional<Violation> afterRestore(DatasetChange change) {
    for (RestoredOutput each : restored) {
      if (each.isMistakenBy(change)) {
        return Optional.of(each.refusal(change.command()));
      }
    }
    return Optional.empty();
  }

  /** Takes a change that has completed. */
  void note(DatasetChange change, Execution execution) {
    all.removeIf(each -> each.isRefilledBy(change));
    startedBy(change)
        .filter(
            fresh -> all.stream().noneMatch(each -> SameDataset.is(each.dataset, fresh.dataset)))
        .ifPresent(all::add);
    all.stream()
        .filter(each -> each.isChangedBy(change))
        .forEach(each -> each.add(change, execution.undo(change)));
  }

  /** Those that a write to this dataset would refill, by itself or as their stage. */
  List<HalfWrittenOutput> refilledAt(DatasetRef target) {
    Optional<String> staged = contract.stagedOutput(target).map(Dataset::name);
    return all.stream()
        .filter(
            each ->
                SameDataset.holds(each.dataset, target)
                    || staged.equals(Optional.of(each.output.name())))
        .toList();
  }

  /** Restores the given ones, and then tells of each in sentences that begin with a space. */
  String report(List<HalfWrittenOutput> toRestore) {
    List<String> texts = new ArrayList<>();
    List<HalfWrittenOutput> others =
        all.stream().filter(each -> !toRestore.contains(each)).toList();
    for (HalfWrittenOutput each : toRestore) {
      HalfWrittenOutput.Restoration restoration = each.restore();
      texts.add(restoration.text());
      if (restoration.mayHaveChanged()) {
        restored.add(new RestoredOutput(each));
      }
      if (restoration.isWhole()) {
        all.remove(each);
      }
    }
    others.stream().limit(MOST_SHOWN).forEach(each -> texts.add(each.describe()));
    if (others.size() > MOST_SHOWN) {
      texts.add((others.size() - MOST_SHOWN) + " more are half written.");
    }
    return texts.stream().map(text -> " " + text).collect(Collectors.joining());
  }

  private Optional<HalfWrittenOutput> startedBy(DatasetChange change) {
    DatasetRef from = change.from();
    if (from == null) {
      return change.kind().halfWrites()
          ? contract
              .liveOutput(change.target())
              .map(output -> new HalfWrittenOutput(output, change.target()))
          : Optional.empty();
    }
    // Each run makes an output in error mode anew, so moving it on leaves nothing undone.
    Optional<String> arrival = contract.liveOutput(change.target()).map(Dataset::name);
    return contract
        .liveOutput(from)
        .filter(
            output ->
                arrival.isEmpty()
                    || !(arrival.get().equals(output.name())
                        || output.saveMode() == SaveMode.ERROR))
        .map(output -> new HalfWrittenOutput(output, from));
  }
}
