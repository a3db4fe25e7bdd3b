package com.invaract.enforcement.internal.dryrun;

import static java.util.stream.Collectors.toSet;

import com.invaract.contract.Contract;
import com.invaract.contract.ContractDraftMerger;
import com.invaract.contract.ContractDraftMerger.Conflicted;
import com.invaract.contract.ContractDraftMerger.Result;
import com.invaract.contract.ContractValidator;
import com.invaract.contract.Dataset;
import com.invaract.contract.Position;
import com.invaract.contract.Problem;
import com.invaract.contract.SaveMode;
import com.invaract.contract.spi.NormalForms;
import com.invaract.enforcement.spi.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A run's distinct drafts, and the one contract that they make. Thread-safe. */
final class DraftCollector {
  /** About as many as fit in a contract file. */
  static final int MAX_FIELDS = 200_000;

  private final Set<Contract> ofWrites = new LinkedHashSet<>();

  /** By location: drafts of statements without a query, used only where no write has one. */
  private final Map<String, Contract> ofOthers = new LinkedHashMap<>();

  private final Set<String> emptied = new HashSet<>();
  private final Set<String> registered = new HashSet<>();
  private final Map<String, String> storage = new HashMap<>();
  private int fields;
  private boolean anyReported;

  synchronized void add(Draft draft) {
    anyReported = true;
    if (!isFull() && ofWrites.add(draft.contract())) {
      count(draft);
    }
  }

  /**
   * Adds a draft that only counts if no write has the same output.
   *
   * @param reported whether it makes a contract even when it is the only one
   */
  synchronized void addFallback(Draft draft, boolean reported) {
    anyReported |= reported;
    if (!isFull()
        && ofOthers.putIfAbsent(key(draft.output().location()), draft.contract()) == null) {
      count(draft);
    }
  }

  /** The job drops or empties this dataset when it is there, which only an overwrite may do. */
  synchronized void noteEmptied(String location) {
    if (!isFull() && emptied.add(key(location))) {
      fields++;
    }
  }

  /**
   * The job creates this table over its files. Unless it has just dropped it, no catalog shows that
   * they are the same dataset, and so the draft must declare their path.
   */
  synchronized void noteRegistered(String table) {
    if (!isFull() && !ofOthers.containsKey(key(table)) && registered.add(table)) {
      fields++;
    }
  }

  /** Empty when there is no draft. */
  synchronized Optional<Result> merge(String id, Settings settings) {
    if (!anyReported) {
      return Optional.empty();
    }
    if (isFull()) {
      String tooMany =
          "the job's distinct drafts have over %s fields, more than one contract holds; list its temporary locations in %s"
              .formatted(MAX_FIELDS, settings.spell(Settings.Text.SCRATCH));
      return Optional.of(new Conflicted(List.of(Problem.error(Position.NONE, tooMany))));
    }
    storage.forEach(
        (table, stored) -> {
          if (emptied.contains(key(table)) || emptied.contains(key(stored))) {
            emptied.addAll(List.of(key(table), key(stored)));
          }
        });
    List<Contract> all = Stream.concat(ofWrites.stream(), ofOthers.values().stream()).toList();
    noteEmptiedFromAbove(all.stream().map(draft -> draft.outputs().get(0)).toList());
    UnaryOperator<Dataset> input = byPathIfAnyIs(all, Contract::inputs, Set.of());
    UnaryOperator<Dataset> output = byPathIfAnyIs(all, Contract::outputs, registered);
    Set<String> written = new HashSet<>();
    List<Contract> drafts = new ArrayList<>();
    for (Contract draft : all) {
      Dataset target = output.apply(allowingRemoval(draft.outputs().get(0)));
      if (written.add(key(target.location())) || ofWrites.contains(draft)) {
        drafts.add(
            draft.withDatasets(draft.inputs().stream().map(input).toList(), List.of(target)));
      }
    }
    return Optional.of(valid(ContractDraftMerger.merge(drafts, id, Drafter.VERSION)));
  }

  /** Declares a table by its path if any draft does, because the path matches the table too. */
  private UnaryOperator<Dataset> byPathIfAnyIs(
      List<Contract> drafts, Function<Contract, List<Dataset>> side, Set<String> always) {
    Set<String> declared =
        drafts.stream()
            .flatMap(draft -> side.apply(draft).stream())
            .map(Dataset::location)
            .collect(toSet());
    return dataset -> {
      String stored = storage.get(dataset.location());
      return stored != null && (declared.contains(stored) || always.contains(dataset.location()))
          ? dataset.withLocation(stored)
          : dataset;
    };
  }

  /** The overwrite of a directory also empties each output below it. */
  private void noteEmptiedFromAbove(List<Dataset> outputs) {
    Set<String> overwritten =
        outputs.stream()
            .filter(output -> output.saveMode() == SaveMode.OVERWRITE)
            .map(this::pathOf)
            .collect(toSet());
    for (Dataset output : outputs) {
      String path = pathOf(output);
      for (int slash = path.lastIndexOf('/'); slash > 0; slash = path.lastIndexOf('/', slash - 1)) {
        if (overwritten.contains(path.substring(0, slash))) {
          emptied.addAll(List.of(key(path), key(output.location())));
        }
      }
    }
  }

  private String pathOf(Dataset output) {
    return storage.getOrDefault(output.location(), output.location());
  }

  private Dataset allowingRemoval(Dataset output) {
    return emptied.contains(key(output.location())) && output.saveMode() != SaveMode.OVERWRITE
        ? output.toBuilder().saveMode(null).build()
        : output;
  }

  private static Result valid(Result result) {
    if (result instanceof ContractDraftMerger.Merged merged) {
      List<Problem> faults =
          ContractValidator.validate(merged.contract()).stream().filter(Problem::isError).toList();
      return faults.isEmpty() ? result : new Conflicted(faults);
    }
    return result;
  }

  private void count(Draft draft) {
    storage.putAll(draft.storage());
    fields += 1 + draft.output().fields().size();
    draft.contract().inputs().forEach(input -> fields += 1 + input.fields().size());
  }

  private boolean isFull() {
    return fields > MAX_FIELDS;
  }

  private static String key(String location) {
    return NormalForms.location(location);
  }
}
