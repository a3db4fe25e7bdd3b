package com.invaract.verification.spi.declared;

import static java.util.Objects.requireNonNull;

import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.LocationIndex;
import com.invaract.verification.spi.dataset.LocationIndex.Depth;
import com.invaract.verification.spi.dataset.LocationIndex.Match;
import com.invaract.verification.spi.dataset.Read;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A contract's datasets, indexed once. */
public final class Declarations {
  private final Contract contract;
  private final LocationIndex<Dataset> inputs;
  private final LocationIndex<Dataset> outputs;
  private final Map<String, List<Dataset>> sourcesByOutput = new HashMap<>();
  private final List<Dataset> sourcesOfEveryOutput;
  private final DirectoryReach reach;
  private final OutputStorage storage = new OutputStorage(this);

  /**
   * For each input, the latest read that had no finding. An engine may hand over the same one for
   * each write.
   */
  private final Map<String, Fit> fits = new ConcurrentHashMap<>();

  private record Fit(Read read, CaseSensitivity names, boolean strict) {}

  /** Takes a valid contract whose locations are filled in. */
  public Declarations(Contract contract, String defaultRoot) {
    this.contract = contract;
    inputs = new LocationIndex<>(contract.inputs(), Dataset::location, defaultRoot);
    outputs = new LocationIndex<>(contract.outputs(), Dataset::location, defaultRoot);
    Map<String, Dataset> byName = CaseSensitivity.EXACT.index(contract.inputs(), Dataset::name);
    Map<String, Dataset> common = new LinkedHashMap<>(byName);
    for (Dataset output : contract.outputs()) {
      List<String> derivedFrom = output.derivedFrom();
      if (derivedFrom != null) {
        sourcesByOutput.put(
            output.name(),
            derivedFrom.stream().map(name -> requireNonNull(byName.get(name))).toList());
        common.keySet().retainAll(Set.copyOf(derivedFrom));
      }
    }
    sourcesOfEveryOutput = List.copyOf(common.values());
    reach = new DirectoryReach(this);
  }

  public Contract contract() {
    return contract;
  }

  public DirectoryReach reach() {
    return reach;
  }

  public OutputStorage storage() {
    return storage;
  }

  public Optional<Match<Dataset>> input(DatasetRef read) {
    return inputs.find(read, Depth.ANYTHING);
  }

  public Optional<Match<Dataset>> output(DatasetRef target) {
    return outputs.find(target, Depth.PARTITIONS);
  }

  /**
   * The inputs that a write to this output must read; for no output, those that any would have to.
   */
  public List<Dataset> expectedInputs(@Nullable Dataset output) {
    return output == null
        ? sourcesOfEveryOutput
        : sourcesByOutput.getOrDefault(output.name(), contract.inputs());
  }

  @SuppressWarnings("ReferenceEquality") // Comparing the columns is the work that this spares.
  public boolean isKnownToFit(Dataset input, Read read, CaseSensitivity names, boolean strict) {
    Fit fit = fits.get(input.name());
    return fit != null && fit.read() == read && fit.names() == names && fit.strict() == strict;
  }

  public void noteFit(Dataset input, Read read, CaseSensitivity names, boolean strict) {
    fits.put(input.name(), new Fit(read, names, strict));
  }
}
