package com.invaract.cli.internal.report;

import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.spi.pattern.LocationPatterns;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Prepares the unedited drafts of one job's runs for their merge. */
final class RunDrafts {
  private RunDrafts() {}

  /** Release 0.1.0 drafted each day's location as it was. */
  static Contract withPatterns(Contract draft) {
    return draft.withDatasets(withPatterns(draft.inputs()), withPatterns(draft.outputs()));
  }

  /** The latest run's id and metadata hold for all, so that a new owner is no conflict. */
  static Contract taggedAs(Contract latest, Contract draft) {
    return new Contract(
        latest.id(),
        draft.version(),
        draft.status(),
        draft.inputs(),
        draft.outputs(),
        draft.rules(),
        draft.customRuleTypes(),
        latest.extensions(),
        draft.notices(),
        draft.position(),
        draft.enforcement());
  }

  /** A run whose draft has no {@code mayOmit} omitted nothing, so it need not cost the others'. */
  static List<Contract> sharingMayOmit(List<Contract> drafts) {
    Set<String> limited = new HashSet<>();
    drafts.stream()
        .flatMap(draft -> draft.outputs().stream())
        .filter(output -> output.option(DatasetOption.MAY_OMIT) != null)
        .forEach(output -> limited.add(output.location()));
    UnaryOperator<Dataset> limit =
        output ->
            limited.contains(output.location()) && output.option(DatasetOption.MAY_OMIT) == null
                ? output.toBuilder().option(DatasetOption.MAY_OMIT, List.of()).build()
                : output;
    return drafts.stream()
        .map(
            draft ->
                draft.withDatasets(draft.inputs(), draft.outputs().stream().map(limit).toList()))
        .toList();
  }

  private static List<Dataset> withPatterns(List<Dataset> datasets) {
    return datasets.stream()
        .map(dataset -> dataset.withLocation(LocationPatterns.generalize(dataset.location())))
        .toList();
  }
}
