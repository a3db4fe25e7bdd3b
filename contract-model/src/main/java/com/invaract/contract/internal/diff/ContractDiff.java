package com.invaract.contract.internal.diff;

import static com.invaract.contract.ContractCompatibility.Level.BREAKING;
import static com.invaract.contract.ContractCompatibility.Level.MINOR;
import static com.invaract.contract.ContractCompatibility.Level.PATCH;
import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.CatalogRequirement;
import com.invaract.contract.Contract;
import com.invaract.contract.ContractCompatibility.Change;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.EnforcementBlock;
import com.invaract.contract.PartitionOverwriteMode;
import com.invaract.contract.Position;
import com.invaract.contract.Rule;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.contract.spi.CsvOption;
import com.invaract.contract.spi.NormalForms;
import com.invaract.contract.spi.Quoted;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The changes to a contract, its datasets and its rules. Datasets are paired by name. */
public final class ContractDiff {
  private final Contract older;
  private final Contract newer;
  private final ChangeCollector contract = new ChangeCollector(new ArrayList<>(), "the contract");

  private ContractDiff(Contract older, Contract newer) {
    this.older = older;
    this.newer = newer;
  }

  public static List<Change> between(Contract older, Contract newer) {
    return new ContractDiff(older, newer).changes();
  }

  /** The changes to the outputs of these names, and to nothing else. */
  public static List<Change> ofOutputs(Contract older, Contract newer, List<String> names) {
    ContractDiff diff = new ContractDiff(older, newer);
    diff.datasets(
        true,
        older.outputs().stream().filter(output -> names.contains(output.name())).toList(),
        newer.outputs().stream().filter(output -> names.contains(output.name())).toList());
    return diff.contract.found();
  }

  private List<Change> changes() {
    Position here = newer.position();
    contract.compare(BREAKING, "id", older.id(), newer.id(), here);
    contract.compare(PATCH, "status", older.status(), newer.status(), here);
    datasets(false, older.inputs(), newer.inputs());
    datasets(true, older.outputs(), newer.outputs());
    rulesOnlyIn(older, newer, "is removed");
    rulesOnlyIn(newer, older, "is added");
    contract.compare(
        MINOR, "customRuleTypes", older.customRuleTypes(), newer.customRuleTypes(), here);
    enforcement(older.enforcement(), newer.enforcement(), here.of("enforcement"));
    Set<String> keys = new LinkedHashSet<>(older.extensions().keySet());
    keys.addAll(newer.extensions().keySet());
    for (String key : keys) {
      if (!Objects.equals(older.extensions().get(key), newer.extensions().get(key))) {
        contract.add(PATCH, "changes the extension '" + key + "'", here.of("extensions"));
      }
    }
    return contract.found();
  }

  private void enforcement(EnforcementBlock from, EnforcementBlock to, Position here) {
    ChangeCollector changes = contract.about("the contract's enforcement");
    changes.compare(MINOR, "onViolation", from.onViolation(), to.onViolation(), here);
    changes.compare(
        MINOR,
        "allowCommands",
        new TreeSet<>(from.allowCommands()),
        new TreeSet<>(to.allowCommands()),
        here);
    changes.compare(MINOR, "what is switched on", from.switchedOn(), to.switchedOn(), here);
    if (!Set.copyOf(from.scratch()).equals(Set.copyOf(to.scratch()))) {
      List<String> shown = to.scratch().stream().map(NormalForms::shown).toList();
      changes.add(MINOR, "changes scratch to " + shown, here);
    }
  }

  private void datasets(boolean output, List<Dataset> before, List<Dataset> after) {
    String role = output ? "output '" : "input '";
    Map<String, Dataset> unpaired = CaseSensitivity.EXACT.index(after, Dataset::name);
    for (Dataset from : before) {
      ChangeCollector changes = contract.about(role + from.name() + "'");
      Dataset to = unpaired.remove(from.name());
      if (to == null) {
        changes.add(BREAKING, "is removed", from.position());
        continue;
      }
      dataset(changes, from, to, output);
      RunKeysDiff.compare(changes, from, to, output);
      if (output && (from.derivedFrom() != null || to.derivedFrom() != null)) {
        changes.compare(
            BREAKING, "derivedFrom", sources(older, from), sources(newer, to), to.position());
      }
      new CheckDiff(changes, output).compare(from, to);
      new FieldDiff(changes, output).fields("", from.fields(), to.fields(), to.position());
    }
    for (Dataset added : unpaired.values()) {
      contract.about(role + added.name() + "'").add(MINOR, "is added", added.position());
    }
  }

  private static void dataset(ChangeCollector changes, Dataset from, Dataset to, boolean output) {
    Position here = to.position();
    boolean respelled =
        NormalForms.location(from.location()).equals(NormalForms.location(to.location()));
    changes.compare(respelled ? PATCH : BREAKING, "location", from.location(), to.location(), here);
    changes.compare(BREAKING, "type", from.type(), to.type(), here);
    changes.compare(BREAKING, "format", lowerCase(from.format()), lowerCase(to.format()), here);
    List<String> oldKeys = NormalForms.partitioning(from.fields());
    changes.compare(BREAKING, "partitioning", oldKeys, NormalForms.partitioning(to.fields()), here);
    PartitionOverwriteMode oldMode = from.partitionOverwriteMode();
    changes.compare(BREAKING, "partitionOverwriteMode", oldMode, to.partitionOverwriteMode(), here);
    csv(changes, from, to, output);
    changes.compare(MINOR, "saveMode", from.saveMode(), to.saveMode(), here);
    changes.compareDescriptions(from.description(), to.description(), here);
    Map<String, Object> before = catalog(from.catalog());
    Map<String, Object> after = catalog(to.catalog());
    // Naming another table or metastore is as breaking as changing the location.
    boolean moved =
        before.entrySet().stream()
            .filter(part -> !part.getKey().equals("required"))
            .anyMatch(
                part ->
                    !after.getOrDefault(part.getKey(), part.getValue()).equals(part.getValue()));
    changes.compare(moved ? BREAKING : MINOR, "catalog", before, after, here);
  }

  /** Changing an option is breaking, and so is removing one from an output. */
  private static void csv(ChangeCollector changes, Dataset from, Dataset to, boolean output) {
    Map<CsvOption, String> before = CsvOption.meanings(from.option(DatasetOption.CSV));
    Map<CsvOption, String> after = CsvOption.meanings(to.option(DatasetOption.CSV));
    for (CsvOption option : CsvOption.values()) {
      boolean breaks = before.containsKey(option) && (output || after.containsKey(option));
      changes.compare(
          breaks ? BREAKING : MINOR,
          "csv " + option.key(),
          Optional.ofNullable(before.get(option)).map(Quoted::bare).orElse(null),
          Optional.ofNullable(after.get(option)).map(Quoted::bare).orElse(null),
          to.position().of("csv"));
    }
  }

  private static Map<String, Object> catalog(@Nullable CatalogRequirement catalog) {
    Map<String, Object> parts = new LinkedHashMap<>();
    if (catalog != null) {
      parts.put("required", catalog.required());
      parts.computeIfAbsent("technology", unused -> lowerCase(catalog.technology()));
      parts.computeIfAbsent("catalogName", unused -> catalog.catalogName());
      parts.computeIfAbsent("location", unused -> catalog.location());
      parts.computeIfAbsent("namespace", unused -> catalog.namespace());
      parts.computeIfAbsent("table", unused -> catalog.table());
    }
    return parts;
  }

  private static Set<String> sources(Contract contract, Dataset output) {
    return new TreeSet<>(
        requireNonNullElse(
            output.derivedFrom(), contract.inputs().stream().map(Dataset::name).toList()));
  }

  private void rulesOnlyIn(Contract one, Contract other, String what) {
    List<String> others = other.rules().stream().map(ContractDiff::describe).toList();
    for (Rule rule : one.rules()) {
      if (!others.contains(describe(rule))) {
        contract.about("rule " + describe(rule)).add(MINOR, what, rule.position());
      }
    }
  }

  private static String describe(Rule rule) {
    Map<String, Object> parameters = new TreeMap<>(rule.parameters());
    if (!rule.outputs().isEmpty()) {
      parameters.put("outputs", new TreeSet<>(rule.outputs()));
    }
    return parameters.isEmpty() ? rule.type() : rule.type() + " " + parameters;
  }

  private static @Nullable String lowerCase(@Nullable String text) {
    return text == null ? null : text.toLowerCase(Locale.ROOT);
  }
}
