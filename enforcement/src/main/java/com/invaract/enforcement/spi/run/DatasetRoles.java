package com.invaract.enforcement.spi.run;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.DatasetOption;
import com.invaract.contract.SaveMode;
import com.invaract.enforcement.internal.staging.StagedVerifier;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.ScratchArea;
import java.util.List;
import java.util.Optional;

/** What a dataset is to one run: an input, an output, a stage, scratch or none of these. */
public final class DatasetRoles {
  private final Optional<StagedVerifier> contract;
  private final ScratchArea scratch;
  private final ScratchArea backups;

  DatasetRoles(Optional<StagedVerifier> contract, ScratchArea scratch, ScratchArea backups) {
    this.contract = contract;
    this.scratch = scratch;
    this.backups = backups;
  }

  public boolean isInput(DatasetRef dataset) {
    return contract
        .flatMap(each -> each.live().declarations().input(dataset))
        .filter(match -> !scratch.overrides(match.first().location(), dataset))
        .isPresent();
  }

  /** Whether a write to it is checked as an output, as one to a stage is too. */
  public boolean isOutput(DatasetRef dataset) {
    return contract.flatMap(each -> each.output(dataset)).isPresent();
  }

  /** Whether it is scratch, or an output whose save mode and scope let the job replace all rows. */
  public boolean mayBeOverwritten(DatasetRef dataset) {
    return isScratch(dataset)
        || contract
            .flatMap(each -> each.output(dataset))
            .filter(output -> output.saveMode() == null || output.saveMode() == SaveMode.OVERWRITE)
            .filter(
                output ->
                    requireNonNullElse(output.option(DatasetOption.OVERWRITE_SCOPE), List.of())
                        .isEmpty())
            .isPresent();
  }

  /** Whether an output lists this dataset under {@code stagedAt}. */
  public boolean isStage(DatasetRef dataset) {
    return contract.flatMap(each -> each.stagedOutput(dataset)).isPresent();
  }

  /** Whether it is a stage, or anything below one. */
  public boolean isInStage(DatasetRef dataset) {
    return contract.filter(each -> each.isInStage(dataset)).isPresent();
  }

  /** A declared dataset is not scratch, even under a scratch location. */
  public boolean isScratch(DatasetRef dataset) {
    return scratch.contains(dataset) && !isDeclared(dataset);
  }

  /** Whether an output may be renamed to it, and it may be dropped, although it is not scratch. */
  public boolean isBackup(DatasetRef dataset) {
    return backups.contains(dataset) && !isDeclared(dataset);
  }

  private boolean isDeclared(DatasetRef dataset) {
    return isOutput(dataset) || isInput(dataset);
  }
}
