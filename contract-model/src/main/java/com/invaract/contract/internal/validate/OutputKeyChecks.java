package com.invaract.contract.internal.validate;

import static com.invaract.contract.DatasetOption.MAY_OMIT;
import static com.invaract.contract.DatasetOption.ON_VIOLATION;
import static com.invaract.contract.DatasetOption.OVERWRITE_SCOPE;
import static com.invaract.contract.DatasetOption.STAGED_AT;
import static com.invaract.contract.DatasetOption.WHEN_HALF_WRITTEN;
import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.Contract;
import com.invaract.contract.DataType;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.Field;
import com.invaract.contract.Position;
import com.invaract.contract.internal.ProblemCollector;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.contract.spi.NearestWord;
import com.invaract.contract.spi.NormalForms;
import com.invaract.contract.spi.Quoted;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks the keys that say how an output is replaced, staged and enforced. */
final class OutputKeyChecks {
  private static final List<DatasetOption<?>> KEYS =
      List.of(OVERWRITE_SCOPE, MAY_OMIT, STAGED_AT, WHEN_HALF_WRITTEN, ON_VIOLATION);
  private static final CaseSensitivity NAMES = CaseSensitivity.IGNORE_CASE;

  private OutputKeyChecks() {}

  static void check(Contract contract, ProblemCollector faults) {
    for (Dataset input : contract.inputs()) {
      KEYS.stream()
          .filter(key -> input.option(key) != null)
          .forEach(
              key ->
                  faults.error(
                      at(input, key),
                      "'%s' is a key of outputs, and means nothing on input %s"
                          .formatted(key, Quoted.of(input.name()))));
    }
    for (Dataset output : contract.outputs()) {
      columns(output, OVERWRITE_SCOPE, faults);
      columns(output, MAY_OMIT, faults);
      if (List.of().equals(output.option(OVERWRITE_SCOPE))) {
        faults.warning(
            at(output, OVERWRITE_SCOPE), "'overwriteScope' is empty, so it bounds nothing");
      }
      String reaction = output.option(ON_VIOLATION);
      if (reaction != null && !EnforcementChecks.REACTIONS.contains(reaction)) {
        faults.error(
            at(output, ON_VIOLATION),
            "'onViolation' must be fail or warn, not " + Quoted.of(reaction));
      }
    }
    if (contract.outputs().stream().anyMatch(output -> output.option(STAGED_AT) != null)) {
      stages(contract, faults);
    }
  }

  private static void columns(
      Dataset output, DatasetOption<List<String>> key, ProblemCollector faults) {
    for (String column : entries(output, key)) {
      if (isField(column, output.fields())) {
        continue;
      }
      if (column.isBlank()) {
        faults.error(at(output, key), "'" + key + "' has an empty entry");
      } else if (column.contains(",")) {
        faults.error(at(output, key), "'" + key + "' has a comma; write a list, as in [a, b]");
      } else if (!output.fields().isEmpty()) {
        List<String> known = output.fields().stream().map(Field::name).toList();
        faults.error(
            at(output, key),
            "'%s' names %s, which is not a field of output %s; %s"
                .formatted(
                    key,
                    Quoted.of(column),
                    Quoted.of(output.name()),
                    NearestWord.advice(column, known)));
      }
    }
  }

  /** A path may go on into a struct whose members the contract doesn't list. */
  private static boolean isField(String path, List<Field> fields) {
    for (Field field : fields) {
      String prefix = field.name() + ".";
      boolean isBelow = path.regionMatches(true, 0, prefix, 0, prefix.length());
      boolean isFlat =
          field.type() instanceof DataType.Primitive || field.type() instanceof DataType.Decimal;
      if (NAMES.same(field.name(), path)
          || (isBelow
              && !isFlat
              && (field.properties().isEmpty()
                  || isField(path.substring(prefix.length()), field.properties())))) {
        return true;
      }
    }
    return false;
  }

  private static void stages(Contract contract, ProblemCollector faults) {
    Map<String, String> declared = new HashMap<>();
    contract
        .inputs()
        .forEach(
            input -> declared.put(place(input.location()), "input " + Quoted.of(input.name())));
    contract
        .outputs()
        .forEach(
            output -> declared.put(place(output.location()), "output " + Quoted.of(output.name())));
    Map<String, String> owners = new HashMap<>();
    for (Dataset output : contract.outputs()) {
      Position at = at(output, STAGED_AT);
      for (String stage : entries(output, STAGED_AT)) {
        String label = "the stage " + Quoted.of(NormalForms.shown(stage));
        String dataset = declared.get(place(stage));
        String owner =
            requireNonNullElse(owners.putIfAbsent(place(stage), output.name()), output.name());
        if (stage.isBlank()) {
          faults.error(at, "'stagedAt' has an empty entry");
        } else if (stage.contains(", ") || (stage.contains(",") && !stage.contains(":"))) {
          faults.error(at, "'stagedAt' has a comma; write a list, as in [dw.a_new, /tmp/a]");
        } else if (dataset != null) {
          faults.error(
              at, label + " is the location of " + dataset + "; a stage needs one of its own");
        } else if (!owner.equals(output.name())) {
          faults.warning(
              at,
              "%s is also a stage of output %s, so a write there is checked as that output"
                  .formatted(label, Quoted.of(owner)));
        }
      }
    }
  }

  private static String place(String location) {
    return NormalForms.location(location.strip());
  }

  private static List<String> entries(Dataset output, DatasetOption<List<String>> key) {
    return requireNonNullElse(output.option(key), List.of());
  }

  private static Position at(Dataset dataset, DatasetOption<?> key) {
    return dataset.position().of(key.toString());
  }
}
