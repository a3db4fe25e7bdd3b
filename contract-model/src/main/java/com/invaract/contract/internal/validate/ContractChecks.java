package com.invaract.contract.internal.validate;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.CatalogRequirement;
import com.invaract.contract.Contract;
import com.invaract.contract.CsvOptions;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.Position;
import com.invaract.contract.Problem;
import com.invaract.contract.internal.OdcsOrigin;
import com.invaract.contract.internal.ProblemCollector;
import com.invaract.contract.internal.yaml.YamlSection;
import com.invaract.contract.spi.CsvOption;
import com.invaract.contract.spi.NearestWord;
import com.invaract.contract.spi.NormalForms;
import com.invaract.contract.spi.Quoted;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks a contract's identity, and its datasets against each other. */
public final class ContractChecks {
  private static final Pattern ID = Pattern.compile("[\\p{L}\\p{N}_.-]++");
  private static final Pattern VERSION = Pattern.compile("[0-9]{1,9}(\\.[0-9]{1,9}){1,2}");

  private ContractChecks() {}

  public static void check(Contract contract, ProblemCollector faults) {
    identity(contract, faults);
    if (contract.outputs().isEmpty() && !OdcsOrigin.isAt(contract.position())) {
      faults.error(
          contract.position().of("outputs"),
          "the contract has no 'outputs'; it needs at least one");
    }
    datasets("input", contract.inputs(), faults);
    datasets("output", contract.outputs(), faults);
    contract.inputs().forEach(input -> keysOfOutputs(input, faults));
    Set<String> inputs = names(contract.inputs());
    contract.outputs().forEach(output -> derivedFrom(output, inputs, faults));
    contract.inputs().forEach(in -> new DatasetCheckValidation(contract, in, faults).run(false));
    contract.outputs().forEach(out -> new DatasetCheckValidation(contract, out, faults).run(true));
    QuarantineValidation.run(contract, faults);
    RuleChecks.check(contract, names(contract.outputs()), faults);
    EnforcementChecks.check(contract, faults);
    OutputKeyChecks.check(contract, faults);
    WildcardChecks.check(contract, faults);
  }

  private static void identity(Contract contract, ProblemCollector faults) {
    Position at = contract.position();
    boolean odcs = OdcsOrigin.isAt(at);
    if (contract.id().isBlank()) {
      faults.error(at.of("id"), "the contract has no 'id'");
    } else if (!odcs && !ID.matcher(contract.id()).matches()) {
      faults.warning(
          at.of("id"),
          "id " + Quoted.of(contract.id()) + " should hold only letters, digits, _ . and -");
    }
    if (contract.version().isBlank()) {
      faults.error(at.of("version"), "the contract has no 'version'");
    } else if (!VERSION.matcher(contract.version()).matches()) {
      Problem.Severity severity = odcs ? Problem.Severity.WARNING : Problem.Severity.ERROR;
      String message =
          "version " + Quoted.of(contract.version()) + " is not MAJOR.MINOR or MAJOR.MINOR.PATCH";
      faults.add(new Problem(severity, message, at.of("version")));
    }
  }

  private static void datasets(String side, List<Dataset> datasets, ProblemCollector faults) {
    Set<String> names = new HashSet<>();
    Map<String, String> locations = new HashMap<>();
    for (Dataset dataset : datasets) {
      Position at = dataset.position();
      String label =
          dataset.name().isBlank() ? "an " + side : side + " " + Quoted.of(dataset.name());
      if (dataset.name().isBlank()) {
        faults.error(at.of("name"), label + " has no 'name'");
      } else if (!names.add(dataset.name())) {
        faults.error(at.of("name"), "duplicate " + label);
      }
      if (!dataset.location().isBlank()) {
        String first = locations.putIfAbsent(NormalForms.location(dataset.location()), label);
        if (first != null) {
          faults.warning(at.of("location"), label + " has the same location as " + first);
        }
      } else if (!OdcsOrigin.isAt(at)) {
        faults.error(at.of("location"), label + " has no 'location'");
      }
      if (dataset.fields().isEmpty() && !OdcsOrigin.isAt(at)) {
        if (at.keys().containsKey("schema")) {
          faults.error(
              at.of("schema"), label + " has no fields; list them under 'schema: fields:'");
        } else {
          faults.notChecked(at, label + " has no 'schema', so no column is checked");
        }
      }
      catalog(dataset.catalog(), faults);
      csv(dataset, faults);
      FieldChecks.check(dataset.fields(), label, faults);
    }
  }

  private static void csv(Dataset dataset, ProblemCollector faults) {
    CsvOptions csv = dataset.option(DatasetOption.CSV);
    if (csv == null) {
      return;
    }
    for (String key : csv.values().keySet()) {
      if (!CsvOption.KEYS.contains(key)) {
        faults.error(csv.position(), YamlSection.unknownKey(key, "'csv'", CsvOption.KEYS));
      }
    }
    for (CsvOption option : CsvOption.values()) {
      String key = option.key();
      Optional.ofNullable(csv.values().get(key))
          .flatMap(option::expectation)
          .ifPresent(
              expected ->
                  faults.error(csv.position().of(key), "'" + key + "' must be " + expected));
    }
    String format = requireNonNullElse(dataset.format(), "csv");
    if (!format.strip().matches("(?i)csv|text|textfile|hive|table")) {
      faults.warning(
          dataset.position().of("csv"),
          "the format " + Quoted.of(format) + " has no CSV options to compare");
    }
  }

  private static void catalog(@Nullable CatalogRequirement catalog, ProblemCollector faults) {
    if (catalog != null
        && !catalog.required()
        && !catalog.equals(
            new CatalogRequirement(false, null, null, null, null, null, catalog.position()))) {
      faults.warning(
          catalog.position().of("required"),
          "'catalog' has 'required: false', so its other keys are not checked");
    }
  }

  private static void keysOfOutputs(Dataset input, ProblemCollector faults) {
    BiConsumer<String, @Nullable Object> ignored =
        (key, value) -> {
          if (value != null) {
            faults.warning(input.position().of(key), "'" + key + "' has no effect on an input");
          }
        };
    ignored.accept("saveMode", input.saveMode());
    ignored.accept("partitionOverwriteMode", input.partitionOverwriteMode());
    ignored.accept("quarantine", input.option(DatasetOption.QUARANTINE));
    ignored.accept("derivedFrom", input.derivedFrom());
  }

  private static void derivedFrom(Dataset output, Set<String> inputs, ProblemCollector faults) {
    for (String name : requireNonNullElse(output.derivedFrom(), List.<String>of())) {
      if (!inputs.contains(name)) {
        faults.error(
            output.position().of("derivedFrom"),
            "'derivedFrom' names an unknown input %s; %s"
                .formatted(Quoted.of(name), NearestWord.advice(name, inputs)));
      }
    }
  }

  private static Set<String> names(List<Dataset> datasets) {
    return new LinkedHashSet<>(datasets.stream().map(Dataset::name).toList());
  }
}
