package com.invaract.verification.spi.declared;

import static java.util.Objects.requireNonNull;

import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.Field;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A contract's datasets, indexed once. */
public final class Declarations {
  private final Contract contract;
  private final RecentMatches inputs;
  private final RecentMatches outputs;
  private final LocationIndex<Dataset> quarantines;
  private final Map<String, List<Dataset>> sourcesByOutput = new HashMap<>();
  private final List<Dataset> sourcesOfEveryOutput;
  private final DirectoryReach reach;
  private final boolean hasTags;
  private final OutputStorage storage = new OutputStorage(this);

  /** For each input, the latest read that passed. Engines may reuse one read for many writes. */
  private final Map<String, PassedRead> fits = new ConcurrentHashMap<>();

  private record PassedRead(Read read, CaseSensitivity names, boolean strict) {}

  /** Takes a valid contract whose locations are filled in. */
  public Declarations(Contract contract, String defaultRoot) {
    this.contract = contract;
    hasTags =
        Stream.concat(contract.inputs().stream(), contract.outputs().stream())
            .anyMatch(dataset -> anyIsTagged(dataset.fields()));
    inputs =
        new RecentMatches(
            new LocationIndex<>(contract.inputs(), Dataset::location, defaultRoot), Depth.ANYTHING);
    outputs =
        new RecentMatches(
            new LocationIndex<>(contract.outputs(), Dataset::location, defaultRoot),
            Depth.PARTITIONS);
    quarantines =
        new LocationIndex<>(
            contract.outputs().stream()
                .filter(out -> out.option(DatasetOption.QUARANTINE) != null)
                .toList(),
            out -> requireNonNull(out.option(DatasetOption.QUARANTINE)).location(),
            defaultRoot);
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

  /** Whether any field has a sensitivity tag. */
  public boolean hasTags() {
    return hasTags;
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
    return inputs.find(read);
  }

  /**
   * Every declared input and output that a read matches. A job may read back its own outputs, and
   * the rows in an output's quarantine have that output's fields.
   */
  public List<Dataset> holders(Read read) {
    return Stream.of(
            input(read.dataset()),
            output(read.dataset()),
            quarantines.find(read.dataset(), Depth.ANYTHING))
        .flatMap(Optional::stream)
        .flatMap(match -> match.declarations().stream())
        .toList();
  }

  public Optional<Match<Dataset>> output(DatasetRef target) {
    return outputs.find(target);
  }

  /** The inputs that a write to this output must read. For null, those that all outputs need. */
  public List<Dataset> expectedInputs(@Nullable Dataset output) {
    return output == null
        ? sourcesOfEveryOutput
        : sourcesByOutput.getOrDefault(output.name(), contract.inputs());
  }

  @SuppressWarnings("ReferenceEquality") // equals() would compare the columns, which is the cost.
  public boolean isKnownToFit(Dataset input, Read read, CaseSensitivity names, boolean strict) {
    PassedRead fit = fits.get(input.name());
    return fit != null && fit.read() == read && fit.names() == names && fit.strict() == strict;
  }

  public void noteFit(Dataset input, Read read, CaseSensitivity names, boolean strict) {
    fits.put(input.name(), new PassedRead(read, names, strict));
  }

  private static boolean anyIsTagged(List<Field> fields) {
    return fields.stream()
        .anyMatch(field -> !field.sensitivityTags().isEmpty() || anyIsTagged(field.properties()));
  }
}
