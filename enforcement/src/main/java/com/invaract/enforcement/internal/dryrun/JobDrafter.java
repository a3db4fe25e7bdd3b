package com.invaract.enforcement.internal.dryrun;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.invaract.contract.Contract;
import com.invaract.contract.ContractDraftMerger;
import com.invaract.contract.ContractValidator;
import com.invaract.contract.Dataset;
import com.invaract.contract.Field;
import com.invaract.contract.Problem;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.contract.spi.NormalForms;
import com.invaract.enforcement.internal.dryrun.TableHistory.TemporaryTables;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Makes one contract of a run's statements, once the run has ended. It is used once. */
final class JobDrafter {
  private final DraftLocations places;
  private final TemporaryTables temporary;
  private final Refills refills;
  private final UsedColumns used;
  private final Map<String, String> dropped;
  private final Set<String> registered;
  private final Map<String, Object> metadata;
  private final Map<String, String> storage = new HashMap<>();
  private final Set<String> notes = new LinkedHashSet<>();

  /**
   * Takes what the run did.
   *
   * @param dropped by key, the tables that the job drops if they exist
   * @param registered the tables that must be declared by their path
   */
  JobDrafter(
      DraftLocations places,
      TemporaryTables temporary,
      Refills refills,
      UsedColumns used,
      Map<String, String> dropped,
      Set<String> registered,
      Map<String, Object> metadata) {
    this.places = places;
    this.temporary = temporary;
    this.refills = refills;
    this.used = used;
    this.dropped = dropped;
    this.registered = registered;
    this.metadata = metadata;
  }

  JobDraft draft(String id, Collection<SeenWrite> seen, Set<String> doubts) {
    LastingWrites lasting = new LastingWrites(temporary, places);
    List<SeenWrite> statements = seen.stream().flatMap(each -> lasting.of(each).stream()).toList();
    List<Draft> drafts =
        statements.stream().map(each -> new Drafter(each, places).draft(metadata)).toList();
    drafts.forEach(draft -> storage.putAll(draft.storage()));
    UnaryOperator<Dataset> input = inputs(drafts);
    UnaryOperator<Dataset> output = byPathIfAnyIs(drafts, Contract::outputs, registered);
    Map<String, List<SeenWrite>> byOutput = new HashMap<>();
    List<Contract> counted = new ArrayList<>();
    for (boolean fallbacks : List.of(false, true)) {
      for (int i = 0; i < drafts.size(); i++) {
        if (statements.get(i).isFallback() != fallbacks) {
          continue;
        }
        Contract draft = drafts.get(i).contract();
        Dataset target = output.apply(drafts.get(i).output());
        List<SeenWrite> others = byOutput.computeIfAbsent(key(target), any -> new ArrayList<>());
        if (!fallbacks || others.isEmpty()) {
          notes.addAll(drafts.get(i).notes());
          counted.add(
              draft.withDatasets(draft.inputs().stream().map(input).toList(), List.of(target)));
        }
        others.add(statements.get(i));
      }
    }
    ContractDraftMerger.Result result = ContractDraftMerger.merge(counted, id, Drafter.VERSION);
    if (!(result instanceof ContractDraftMerger.Merged merged)) {
      return new JobDraft(result, statements, List.of(), List.of());
    }
    Contract whole =
        new JobOutputs(places, temporary, refills, dropped, byOutput, notes)
            .completed(merged.contract());
    List<Problem> faults =
        ContractValidator.validate(whole).stream().filter(Problem::isError).toList();
    return faults.isEmpty()
        ? new JobDraft(
            new ContractDraftMerger.Merged(whole),
            lasting.toSelfCheck(seen),
            List.copyOf(doubts),
            List.copyOf(notes))
        : JobDraft.conflicted(faults);
  }

  /** Gives every read of one location the fields that all of them pass. */
  private UnaryOperator<Dataset> inputs(List<Draft> drafts) {
    UnaryOperator<Dataset> located = byPathIfAnyIs(drafts, Contract::inputs, Set.of());
    Map<String, List<Field>> fields = new HashMap<>();
    drafts.stream()
        .flatMap(draft -> draft.contract().inputs().stream())
        .map(located)
        .forEach(
            input ->
                fields.merge(
                    key(input),
                    input.fields(),
                    (a, b) -> DraftFields.either(input.location(), a, b, namesOf(a, b), notes)));
    return read -> {
      Dataset input = located.apply(read);
      return used.loosened(
          input.toBuilder().fields(requireNonNull(fields.get(key(input)))).build());
    };
  }

  /** Names that differ only in case are one column, unless one read has both. */
  private static CaseSensitivity namesOf(List<Field> first, List<Field> second) {
    return Stream.of(first, second)
            .allMatch(
                all -> CaseSensitivity.IGNORE_CASE.index(all, Field::name).size() == all.size())
        ? CaseSensitivity.IGNORE_CASE
        : CaseSensitivity.EXACT;
  }

  /** Declares a table by its path if any draft does, because the path matches the table too. */
  private UnaryOperator<Dataset> byPathIfAnyIs(
      List<Draft> drafts, Function<Contract, List<Dataset>> side, Set<String> always) {
    Set<String> declared =
        drafts.stream()
            .flatMap(draft -> side.apply(draft.contract()).stream())
            .map(Dataset::location)
            .collect(toSet());
    return dataset -> {
      String stored = storage.get(dataset.location());
      return stored != null && (declared.contains(stored) || always.contains(dataset.location()))
          ? dataset.withLocation(stored)
          : dataset;
    };
  }

  private static String key(Dataset dataset) {
    return NormalForms.location(dataset.location());
  }
}
