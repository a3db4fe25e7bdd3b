package com.invaract.enforcement.internal.dryrun;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetBuilder;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.EnforcementBlock;
import com.invaract.contract.SaveMode;
import com.invaract.contract.WhenHalfWritten;
import com.invaract.contract.spi.NormalForms;
import com.invaract.enforcement.internal.dryrun.DraftLocations.Place;
import com.invaract.enforcement.internal.dryrun.TableHistory.Stage;
import com.invaract.enforcement.internal.dryrun.TableHistory.TemporaryTables;
import com.invaract.verification.spi.facts.Operation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Adds the keys that only a whole run shows to its merged draft.
 *
 * @param dropped by key, the tables that the job drops if they exist
 * @param statements by the key of the output that they are on
 * @param notes receives what a reviewer should know
 */
record JobOutputs(
    DraftLocations places,
    TemporaryTables temporary,
    Refills refills,
    Map<String, String> dropped,
    Map<String, List<SeenWrite>> statements,
    Set<String> notes) {
  Contract completed(Contract merged) {
    Set<String> overwritten =
        statements.values().stream()
            .flatMap(List::stream)
            .filter(seen -> seen.write().saveMode() == SaveMode.OVERWRITE)
            .map(seen -> placeOf(seen).stored())
            .collect(toSet());
    List<Dataset> outputs = new ArrayList<>(merged.outputs());
    outputs.replaceAll(output -> completed(output, overwritten));
    addBackups(outputs);
    return new Contract(
        merged.id(),
        merged.version(),
        merged.status(),
        merged.inputs(),
        outputs,
        merged.rules(),
        merged.customRuleTypes(),
        merged.extensions(),
        merged.notices(),
        merged.position(),
        new EnforcementBlock(null, List.copyOf(temporary.scratch().values()), List.of(), Set.of()));
  }

  private Dataset completed(Dataset output, Set<String> overwritten) {
    List<SeenWrite> own = requireNonNull(statements.get(NormalForms.location(output.location())));
    if (placeOf(own.get(0)).isModel()) {
      return output;
    }
    Set<String> names = own.stream().map(seen -> placeOf(seen).key()).collect(toSet());
    List<String> stages =
        temporary.stages().values().stream()
            .filter(stage -> names.contains(places.ofOutput(stage.output()).key()))
            .map(Stage::location)
            .toList();
    boolean losesAllRows =
        !stages.isEmpty()
            || !Collections.disjoint(names, dropped.keySet())
            || own.stream().anyMatch(seen -> isBelow(placeOf(seen).stored(), overwritten));
    boolean losesRows =
        losesAllRows || own.stream().anyMatch(seen -> seen.write().operation() == Operation.REMOVE);
    WhenHalfWritten halfWritten =
        names.stream()
            .map(refills::of)
            .filter(Objects::nonNull)
            .max(Comparator.naturalOrder())
            .orElse(null);
    if (!stages.isEmpty()) {
      notes.add(Diagnostics.staged(output.location(), stages));
    } else if (halfWritten == WhenHalfWritten.FINISH) {
      notes.add(Diagnostics.finishes(output.location()));
    }
    OutputKeys keys = new OutputKeys(own, places);
    SaveMode mode = keys.saveMode();
    DatasetBuilder whole =
        keys.limiting(output).toBuilder()
            .saveMode(losesRows && mode != SaveMode.OVERWRITE ? null : mode)
            .option(DatasetOption.OPTIONAL, keys.areOnlyRemovals() ? true : null)
            .option(DatasetOption.STAGED_AT, stages.isEmpty() ? null : stages)
            .option(DatasetOption.WHEN_HALF_WRITTEN, halfWritten);
    return (losesAllRows ? whole.option(DatasetOption.OVERWRITE_SCOPE, null) : whole).build();
  }

  /**
   * A swap's first run has no table to rename aside, and only drops the backup's name. That is not
   * enough to make it scratch, so it becomes an output that need not be written.
   */
  private void addBackups(List<Dataset> outputs) {
    Set<String> declared =
        statements.values().stream()
            .flatMap(List::stream)
            .map(seen -> placeOf(seen).key())
            .collect(toSet());
    List<Dataset> swapped =
        outputs.stream().filter(output -> output.option(DatasetOption.STAGED_AT) != null).toList();
    dropped.forEach(
        (key, location) -> {
          if (declared.contains(key) || temporary.contains(key)) {
            return;
          }
          swapped.stream()
              .filter(output -> refills.of(NormalForms.location(output.location())) == null)
              .filter(output -> key.startsWith(NormalForms.location(output.location()) + "_"))
              .findFirst()
              .ifPresentOrElse(
                  output ->
                      outputs.add(backup(output.name() + "_aside_" + outputs.size(), location)),
                  () -> notes.add(Diagnostics.absentDrop(location)));
        });
  }

  private static Dataset backup(String name, String location) {
    return Drafter.dataset(name, location, List.of()).toBuilder()
        .derivedFrom(List.of())
        .option(DatasetOption.OPTIONAL, true)
        .build();
  }

  /** The overwrite of a directory also empties each output below it. */
  private static boolean isBelow(String path, Set<String> directories) {
    for (int slash = path.lastIndexOf('/'); slash > 0; slash = path.lastIndexOf('/', slash - 1)) {
      if (directories.contains(path.substring(0, slash))) {
        return true;
      }
    }
    return false;
  }

  private Place placeOf(SeenWrite seen) {
    return places.ofOutput(seen.write().target());
  }
}
