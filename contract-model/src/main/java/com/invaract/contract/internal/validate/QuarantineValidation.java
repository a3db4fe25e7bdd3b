package com.invaract.contract.internal.validate;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.Position;
import com.invaract.contract.Quarantine;
import com.invaract.contract.internal.ProblemCollector;
import com.invaract.contract.spi.NormalForms;
import com.invaract.contract.spi.Quoted;
import com.invaract.contract.spi.pattern.LocationPatterns;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Validates each {@code quarantine}. Bad rows must not land where a reader expects good ones. */
final class QuarantineValidation {
  private QuarantineValidation() {}

  static void run(Contract contract, ProblemCollector faults) {
    Map<String, String> taken = new LinkedHashMap<>();
    for (Dataset output : contract.outputs()) {
      Quarantine quarantine = output.option(DatasetOption.QUARANTINE);
      if (quarantine == null) {
        continue;
      }
      if (taken.isEmpty()) {
        contract.inputs().forEach(each -> take(each, "input ", taken));
        contract.outputs().forEach(each -> take(each, "output ", taken));
      }
      location(quarantine, taken, faults);
      taken.putIfAbsent(quarantine.location(), "the quarantine of " + Quoted.of(output.name()));
      output.fields().stream()
          .filter(field -> field.name().equalsIgnoreCase(Quarantine.VIOLATIONS_COLUMN))
          .forEach(
              field ->
                  faults.error(
                      field.position(),
                      "the quarantine adds its own column "
                          + Quoted.of(Quarantine.VIOLATIONS_COLUMN)));
    }
  }

  private static void take(Dataset dataset, String side, Map<String, String> taken) {
    String label = side + Quoted.of(dataset.name());
    taken.putIfAbsent(dataset.location(), label);
    requireNonNullElse(dataset.option(DatasetOption.STAGED_AT), List.<String>of())
        .forEach(stage -> taken.putIfAbsent(stage, "a stage of " + label));
  }

  private static void location(
      Quarantine quarantine, Map<String, String> taken, ProblemCollector faults) {
    Position at = quarantine.position().of("location");
    String location = quarantine.location().strip();
    if (location.isEmpty()) {
      faults.error(at, "'quarantine' has no 'location'");
    } else if (LocationPatterns.isPattern(location)) {
      faults.error(at, "a quarantine is one place, so its 'location' can't be a pattern");
    } else {
      taken.entrySet().stream()
          .filter(other -> !other.getKey().isBlank() && overlap(location, other.getKey().strip()))
          .findFirst()
          .ifPresent(
              other ->
                  faults.error(
                      at,
                      "the quarantine at %s overlaps %s; give it a place of its own"
                          .formatted(Quoted.of(NormalForms.shown(location)), other.getValue())));
    }
  }

  private static boolean overlap(String quarantine, String declared) {
    String inner = NormalForms.location(quarantine);
    String outer = NormalForms.location(declared);
    if ((outer + "/").startsWith(inner + "/")) {
      return true;
    }
    for (int end = inner.length(); end > 0; end = inner.lastIndexOf('/', end - 1)) {
      String parent = inner.substring(0, end);
      if (parent.equals(outer)
          || (LocationPatterns.isPattern(outer) && LocationPatterns.covers(outer, parent))) {
        return true;
      }
    }
    return false;
  }
}
