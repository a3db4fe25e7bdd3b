package com.invaract.contract.internal.merge;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.CatalogRequirement;
import com.invaract.contract.Contract;
import com.invaract.contract.ContractDraftMerger;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetCheck;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.EnforcementBlock;
import com.invaract.contract.Position;
import com.invaract.contract.spi.DraftFiles;
import com.invaract.contract.spi.NormalForms;
import com.invaract.contract.spi.url.SafeUrls;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One merge of drafts. Its result must not be used if it records a conflict. */
public final class DraftMerge {
  private final List<Contract> drafts;
  private final MergeConflicts conflicts;
  private final CoveringPatterns inputPatterns;
  private final CoveringPatterns outputPatterns;
  private final DatasetNames names = new DatasetNames();
  private final Map<String, Dataset> inputs = new LinkedHashMap<>();
  private final Map<String, Dataset> outputs = new LinkedHashMap<>();

  public DraftMerge(List<Contract> drafts, MergeConflicts conflicts) {
    this.drafts = TemporaryLocations.removedFrom(drafts);
    this.inputPatterns = new CoveringPatterns(this.drafts, Contract::inputs);
    this.outputPatterns = new CoveringPatterns(this.drafts, Contract::outputs);
    this.conflicts = conflicts;
  }

  public Contract contract(String id, String version) {
    // Inputs are named first, so a dataset that is read and written gets its plain name as input.
    List<Map<String, String>> inputNames = new ArrayList<>();
    for (Contract draft : drafts) {
      Map<String, String> renamed = new LinkedHashMap<>();
      for (Dataset input : draft.inputs()) {
        Dataset located = input.withLocation(inputPatterns.locationOf(input));
        renamed.put(input.name(), add(inputs, "input", located, null));
      }
      inputNames.add(renamed);
    }
    List<Map<String, String>> outputNames = new ArrayList<>();
    MergedRules rules = new MergedRules();
    Map<String, DatasetUses> sourcesByOutput = new HashMap<>();
    for (int i = 0; i < drafts.size(); i++) {
      boolean mustReadAll =
          !"true".equals(drafts.get(i).extensions().get(ContractDraftMerger.OWES_NO_READS));
      Map<String, String> renamed = new LinkedHashMap<>();
      for (Dataset declared : drafts.get(i).outputs()) {
        Dataset output =
            withInputsRenamed(declared, inputNames.get(i))
                .withLocation(outputPatterns.locationOf(declared));
        List<String> sources =
            sourcesByOutput
                .computeIfAbsent(
                    NormalForms.location(output.location()), unused -> new DatasetUses())
                .add(sources(output, inputNames.get(i)), mustReadAll);
        renamed.put(output.name(), add(outputs, "output", output, sources));
      }
      rules.add(drafts.get(i).rules(), renamed);
      outputNames.add(renamed);
    }
    Set<String> optional = new HashSet<>(onlyInSomeRuns(inputNames));
    optional.addAll(onlyInSomeRuns(outputNames));
    sourcesByOutput.values().forEach(sources -> optional.addAll(sources.optional()));
    Map<String, Object> extensions = union("extensions", Contract::extensions);
    extensions.remove(ContractDraftMerger.OWES_NO_READS);
    return new Contract(
        id,
        version,
        "draft",
        marked(inputs, optional),
        marked(outputs, optional),
        rules.forOutputs(outputs.size()),
        union("customRuleTypes", Contract::customRuleTypes),
        extensions,
        List.of(),
        Position.NONE,
        enforcement());
  }

  /** Drafts that share a job's id are each of a whole run, and any other is of one write. */
  private Set<String> onlyInSomeRuns(List<Map<String, String>> namesByDraft) {
    Map<String, DatasetUses> byJob = new HashMap<>();
    for (int i = 0; i < drafts.size(); i++) {
      byJob
          .computeIfAbsent(drafts.get(i).id(), unused -> new DatasetUses())
          .add(List.copyOf(namesByDraft.get(i).values()), true);
    }
    byJob.remove(DraftFiles.WRITE_DRAFT_ID);
    Set<String> some = new HashSet<>();
    byJob.values().forEach(job -> some.addAll(job.optional()));
    return some;
  }

  private static List<Dataset> marked(Map<String, Dataset> merged, Set<String> optional) {
    return merged.values().stream()
        .map(
            dataset ->
                optional.contains(dataset.name())
                    ? dataset.toBuilder().option(DatasetOption.OPTIONAL, true).build()
                    : dataset)
        .toList();
  }

  private static Dataset withInputsRenamed(Dataset output, Map<String, String> inputNames) {
    List<DatasetCheck> checks = new ArrayList<>(output.checks());
    checks.replaceAll(
        check ->
            check instanceof DatasetCheck.References keys
                ? new DatasetCheck.References(
                    keys.columns(),
                    inputNames.getOrDefault(keys.input(), keys.input()),
                    keys.inputColumns(),
                    keys.strictness(),
                    keys.position())
                : check);
    return checks.isEmpty()
        ? output
        : output.toBuilder().option(DatasetOption.CHECKS, List.copyOf(checks)).build();
  }

  /** Lists add up and a switch is on if any draft has it on, but the reactions must agree. */
  private EnforcementBlock enforcement() {
    Map<String, String> reaction =
        union(
            "enforcement",
            draft -> {
              String own = draft.enforcement().onViolation();
              return own == null ? Map.of() : Map.of("onViolation", own);
            });
    return new EnforcementBlock(
        reaction.get("onViolation"),
        inAnyBlock(EnforcementBlock::scratch),
        inAnyBlock(EnforcementBlock::allowCommands),
        Set.copyOf(inAnyBlock(EnforcementBlock::switchedOn)));
  }

  private List<String> inAnyBlock(Function<EnforcementBlock, Collection<String>> entries) {
    return drafts.stream()
        .flatMap(draft -> entries.apply(draft.enforcement()).stream())
        .distinct()
        .toList();
  }

  private static List<String> sources(Dataset output, Map<String, String> inputNames) {
    List<String> declared =
        requireNonNullElse(output.derivedFrom(), List.copyOf(inputNames.keySet()));
    return declared.stream().map(name -> inputNames.getOrDefault(name, name)).distinct().toList();
  }

  /** Folds the dataset into the one at its location, and returns that one's name. */
  private String add(
      Map<String, Dataset> merged, String role, Dataset dataset, @Nullable List<String> sources) {
    String key = NormalForms.location(dataset.location());
    Dataset earlier = merged.get(key);
    String location = SafeUrls.location(dataset.location());
    String name = earlier == null ? names.claim(location) : earlier.name();
    Dataset renamed =
        dataset.toBuilder()
            .name(name)
            .location(location)
            .catalog(withoutSecrets(dataset.catalog()))
            .derivedFrom(sources)
            .build();
    merged.put(
        key,
        earlier == null ? renamed : new DatasetMerge(role, earlier, renamed, conflicts).dataset());
    return name;
  }

  private static @Nullable CatalogRequirement withoutSecrets(@Nullable CatalogRequirement entry) {
    String address = entry == null ? null : entry.location();
    return entry == null || address == null
        ? entry
        : new CatalogRequirement(
            entry.required(),
            entry.technology(),
            entry.catalogName(),
            SafeUrls.service(address),
            entry.namespace(),
            entry.table(),
            entry.position());
  }

  private <V> Map<String, V> union(String section, Function<Contract, Map<String, V>> entries) {
    Map<String, V> union = new LinkedHashMap<>();
    Map<String, Position> origins = new HashMap<>();
    for (Contract draft : drafts) {
      Position here = draft.position().of(section);
      for (Map.Entry<String, V> entry : entries.apply(draft).entrySet()) {
        V earlier = union.putIfAbsent(entry.getKey(), entry.getValue());
        Position origin = origins.computeIfAbsent(entry.getKey(), unused -> here);
        if (earlier != null && !earlier.equals(entry.getValue())) {
          String message =
              "%s: '%s' is '%s' in one draft and '%s' in another"
                  .formatted(section, entry.getKey(), earlier, entry.getValue());
          conflicts.add(message, origin, here);
        }
      }
    }
    return union;
  }
}
