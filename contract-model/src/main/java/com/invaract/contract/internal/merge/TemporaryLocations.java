package com.invaract.contract.internal.merge;

import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.spi.pattern.LocationPatterns;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Takes out of a draft what another one knows to be scratch or a stage. A run that failed halfway,
 * or found a leftover, drafts such a table as an output.
 */
final class TemporaryLocations {
  private TemporaryLocations() {}

  static List<Contract> removedFrom(List<Contract> drafts) {
    List<String> all =
        drafts.stream().flatMap(draft -> listedBy(draft).stream()).distinct().toList();
    if (all.isEmpty()) {
      return drafts;
    }
    List<Contract> lasting =
        drafts.stream()
            .map(draft -> without(draft, each -> isIn(all, each) && !isIn(listedBy(draft), each)))
            .filter(draft -> !draft.outputs().isEmpty())
            .toList();
    return lasting.isEmpty() ? drafts : lasting;
  }

  private static Contract without(Contract draft, Predicate<Dataset> isTemporary) {
    List<Dataset> inputs = draft.inputs().stream().filter(isTemporary.negate()).toList();
    List<Dataset> outputs = new ArrayList<>();
    for (Dataset output : draft.outputs()) {
      if (!isTemporary.test(output)) {
        Set<String> sources = new LinkedHashSet<>();
        addSources(output, draft, isTemporary, sources);
        sources.retainAll(inputs.stream().map(Dataset::name).toList());
        outputs.add(output.toBuilder().derivedFrom(List.copyOf(sources)).build());
      }
    }
    return draft.withDatasets(inputs, outputs);
  }

  /** The output's inputs, and those of each temporary table among them. */
  private static void addSources(
      Dataset output, Contract draft, Predicate<Dataset> isTemporary, Set<String> sources) {
    List<String> declared = output.derivedFrom();
    for (Dataset input : draft.inputs()) {
      if ((declared == null || declared.contains(input.name()))
          && sources.add(input.name())
          && isTemporary.test(input)) {
        draft.outputs().stream()
            .filter(written -> isIn(List.of(input.location()), written))
            .forEach(written -> addSources(written, draft, isTemporary, sources));
      }
    }
  }

  private static List<String> listedBy(Contract draft) {
    List<String> locations = new ArrayList<>(draft.enforcement().scratch());
    for (Dataset output : draft.outputs()) {
      Optional.ofNullable(output.option(DatasetOption.STAGED_AT)).ifPresent(locations::addAll);
    }
    return locations;
  }

  private static boolean isIn(List<String> locations, Dataset dataset) {
    return locations.stream().anyMatch(each -> LocationPatterns.covers(each, dataset.location()));
  }
}
