package com.invaract.enforcement.internal.staging;

import com.invaract.contract.Dataset;
import com.invaract.enforcement.spi.DatasetChange;
import com.invaract.enforcement.spi.StatementFacts;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.spi.WriteVerdict;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Write;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * The rename of a staged table onto an output. Its rows were checked as they were staged, so the
 * rename stands or falls with that check.
 *
 * @param findings those that were let through to the stage; empty if it is not a checked one
 */
public record StageArrival(
    DatasetChange rename, DatasetRef stage, Dataset output, Optional<List<Violation>> findings) {
  /** Empty for any other write. A view has no rows of its own, so its rename is checked whole. */
  public static Optional<StageArrival> of(
      Write write, StatementFacts facts, StagedVerifier contract, ChangeLedger ledger) {
    for (DatasetChange change : facts.changes()) {
      DatasetRef from = change.from();
      if (from != null
          && !change.isView()
          && change.target().equals(write.target())
          && contract.stagedOutput(from).isPresent()) {
        return contract
            .liveOutput(write.target())
            .map(
                output ->
                    new StageArrival(change, from, output, ledger.stageFindings(from, output)));
      }
    }
    return Optional.empty();
  }

  public boolean isChecked() {
    return findings.isPresent();
  }

  /** What the table's own columns show comes first, since it is the more exact finding. */
  public WriteVerdict judge(WriteVerdict ofTable) {
    if (findings.isPresent()) {
      List<Violation> known = ofTable.result().violations();
      return ofTable.with(
          findings.get().stream()
              .filter(old -> known.stream().noneMatch(each -> isAlike(each, old)))
              .toList());
    }
    return ofTable.result().passed() ? ofTable.with(List.of(unchecked())) : ofTable;
  }

  private static boolean isAlike(Violation one, Violation other) {
    return one.type() == other.type() && Objects.equals(one.column(), other.column());
  }

  private Violation unchecked() {
    return Violation.of(
            ViolationType.UNVERIFIABLE_WRITE,
            "%s would turn the stage %s into output '%s', but the stage may hold rows that this application has not checked against that output"
                .formatted(rename.command(), stage.describe(), output.name()),
            "Create or overwrite the stage in the same application, with a write that completes, and then rename it.")
        .withLocation(rename.target().location())
        .withValues(null, rename.command())
        .withPosition(output.position().of("stagedAt"));
  }
}
