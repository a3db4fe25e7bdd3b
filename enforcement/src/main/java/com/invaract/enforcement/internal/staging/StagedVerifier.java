package com.invaract.enforcement.internal.staging;

import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.verification.spi.Verifier;
import com.invaract.verification.spi.WriteVerdict;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.ScratchArea;
import com.invaract.verification.spi.facts.Write;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Checks a write to one of an output's {@code stagedAt} locations as a write of that output. */
public final class StagedVerifier {
  private final Verifier live;
  private final Verifier withStages;
  private final ScratchArea scratch;

  private final IdentityHashMap<Dataset, Dataset> outputsByStage = new IdentityHashMap<>();

  /** Takes a way to compile a contract, since the stages are checked by a contract of their own. */
  public StagedVerifier(
      Contract contract, ScratchArea scratch, Function<Contract, Verifier> compiler) {
    this.scratch = scratch;
    live = compiler.apply(contract);
    // Stages compete with the declared datasets: the most specific wins, and a stage loses a tie.
    List<Dataset> all = new ArrayList<>(contract.outputs());
    all.addAll(contract.inputs());
    for (Dataset output : contract.outputs()) {
      for (String location :
          Objects.requireNonNullElse(output.option(DatasetOption.STAGED_AT), List.<String>of())) {
        Dataset stage = stage(output, location);
        outputsByStage.put(stage, output);
        all.add(stage);
      }
    }
    withStages = hasStages() ? compiler.apply(contract.withDatasets(contract.inputs(), all)) : live;
  }

  /** The contract as it is written, in which a stage is no output. */
  public Verifier live() {
    return live;
  }

  public boolean hasStages() {
    return !outputsByStage.isEmpty();
  }

  /** The output that this dataset is a stage of. */
  public Optional<Dataset> stagedOutput(DatasetRef dataset) {
    return hasStages() ? declared(withStages, dataset).map(outputsByStage::get) : Optional.empty();
  }

  /** Whether it is a stage, or anything below one. */
  public boolean isInStage(DatasetRef read) {
    if (!hasStages()) {
      return false;
    }
    Stream<DatasetRef> above =
        read.storage().stream()
            .flatMap(
                path ->
                    Stream.iterate(
                            path.segments().size() - 1, depth -> depth > 0, depth -> depth - 1)
                        .map(depth -> DatasetRef.of(path.ancestor(depth), null)));
    return Stream.concat(Stream.of(read), above)
        .filter(place -> withStages.declarations().output(place).isPresent())
        .findFirst()
        .flatMap(this::stagedOutput)
        .isPresent();
  }

  /** The output that this dataset is, which a stage is not. */
  public Optional<Dataset> liveOutput(DatasetRef dataset) {
    return declared(live, dataset).filter(output -> stagedOutput(dataset).isEmpty());
  }

  /** The output as which a write to this dataset is checked. */
  public Optional<Dataset> output(DatasetRef dataset) {
    Optional<Dataset> staged = stagedOutput(dataset);
    return staged.isPresent() ? staged : declared(live, dataset);
  }

  public WriteVerdict verify(Write write, CaseSensitivity names) {
    return (stagedOutput(write.target()).isPresent() ? withStages : live).verify(write, names);
  }

  private Optional<Dataset> declared(Verifier verifier, DatasetRef dataset) {
    return verifier
        .declarations()
        .output(dataset)
        .map(match -> match.first())
        .filter(output -> !scratch.overrides(output.location(), dataset));
  }

  /** How the live rows are replaced, and under which name, is checked when the stage arrives. */
  private static Dataset stage(Dataset output, String location) {
    return output.toBuilder()
        .location(location)
        .saveMode(null)
        .partitionOverwriteMode(null)
        .catalog(null)
        .option(DatasetOption.OVERWRITE_SCOPE, null)
        .option(DatasetOption.STAGED_AT, null)
        .build();
  }
}
