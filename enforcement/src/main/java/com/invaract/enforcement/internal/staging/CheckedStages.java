package com.invaract.enforcement.internal.staging;

import com.invaract.contract.Dataset;
import com.invaract.enforcement.spi.DatasetChange;
import com.invaract.verification.Violation;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * The staged tables whose every row came from this application, through a check. Only tables are
 * kept, since no statement renames a directory. Not thread-safe.
 */
final class CheckedStages {
  /** Its findings are those that only warned, or were waived. */
  private record Stage(DatasetRef table, Dataset output, Set<Violation> findings) {}

  private final StagedVerifier contract;
  private final List<Stage> stages = new ArrayList<>();

  CheckedStages(StagedVerifier contract) {
    this.contract = contract;
  }

  boolean concerns(DatasetChange change) {
    return concerns(change.target()) || (change.from() != null && concerns(change.from()));
  }

  private boolean concerns(DatasetRef dataset) {
    return contract.stagedOutput(dataset).isPresent()
        || (!stages.isEmpty()
            && stages.stream().anyMatch(stage -> SameDataset.holds(stage.table(), dataset)));
  }

  /** Empty if the table is no checked stage of this output. */
  Optional<List<Violation>> findings(DatasetRef table, Dataset output) {
    return find(table)
        .filter(stage -> stage.output().name().equals(output.name()))
        .map(stage -> List.copyOf(stage.findings()));
  }

  /** Takes a change that has completed, or that failed after it may have done a part. */
  void note(DatasetChange change, List<Violation> findings, boolean completed) {
    DatasetRef target = change.target();
    switch (change.kind()) {
      case CREATE, CREATE_EMPTY, REPLACE, TRUNCATE -> {
        stages.removeIf(stage -> SameDataset.is(stage.table(), target));
        if (completed && target.catalog() != null) {
          contract
              .stagedOutput(target)
              .ifPresent(output -> stages.add(new Stage(target, output, new LinkedHashSet<>())));
        }
      }
      case RENAME -> {
        Optional<Stage> moved = find(Objects.requireNonNull(change.from()));
        moved.ifPresent(stages::remove);
        forget(target);
        moved
            .filter(stage -> completed && contract.stagedOutput(target).isPresent())
            .ifPresent(stage -> stages.add(new Stage(target, stage.output(), stage.findings())));
      }
      case ADOPT, DROP -> forget(target);
      case WRITE, UPDATE, DELETE, ALTER -> {}
    }
    // A stage's files may also be reached by a path in scratch, where nothing is checked.
    if (contract.stagedOutput(target).isEmpty()) {
      forget(target);
    }
    stages.stream()
        .filter(stage -> SameDataset.holds(stage.table(), target))
        .forEach(stage -> stage.findings().addAll(findings));
  }

  void forgetAll() {
    stages.clear();
  }

  private void forget(DatasetRef dataset) {
    stages.removeIf(stage -> SameDataset.holds(stage.table(), dataset));
  }

  private Optional<Stage> find(DatasetRef table) {
    return stages.stream().filter(stage -> SameDataset.is(stage.table(), table)).findFirst();
  }
}
