package com.invaract.verification.internal.structure;

import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.Field;
import com.invaract.verification.UnverifiableInput;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.internal.Findings;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Formats;
import com.invaract.verification.spi.dataset.Unstated;
import com.invaract.verification.spi.facts.Write;
import java.util.List;
import java.util.Optional;

/** Reports what a declaration asks of a dataset, and the job does not state. */
final class UnstatedCheck {
  private UnstatedCheck() {}

  /** A write that can't be compared with its output is refused. */
  static void run(Dataset output, Write write, Findings findings) {
    DatasetRef target = write.target();
    if (target.unstated().isEmpty()) {
      return;
    }
    for (Unstated fact : Unstated.values()) {
      String fix = target.unstated().get(fact);
      Optional<String> key = fix == null ? Optional.empty() : keyThatAsks(output, fact);
      if (fix != null && key.isPresent()) {
        findings.add(
            Violation.of(
                    ViolationType.UNVERIFIABLE_WRITE,
                    "%s does not state its %s, so the %s of output '%s' can't be checked"
                        .formatted(write.command(), fact, key.get(), output.name()),
                    fix)
                .withLocation(target.location())
                .withValues(key.get(), write.command())
                .withPosition(output.position().of(key.get())));
      }
    }
  }

  /** An input that is read without its columns is listed as unverifiable. */
  static void listInput(Dataset input, String location, Findings findings) {
    if (!input.fields().isEmpty() || input.option(DatasetOption.CSV) != null) {
      findings.add(
          new UnverifiableInput(input.name(), location, List.of("a read that states no columns")));
    }
  }

  private static Optional<String> keyThatAsks(Dataset output, Unstated fact) {
    String format = output.format();
    return switch (fact) {
      case COLUMNS -> keyIf(!output.fields().isEmpty(), "schema");
      case FORMAT -> keyIf(format != null && !Formats.canonical(format).equals("table"), "format");
      case SAVE_MODE ->
          keyIf(output.saveMode() != null, "saveMode")
              .or(() -> keyIf(output.partitionOverwriteMode() != null, "partitionOverwriteMode"))
              .or(
                  () ->
                      keyIf(
                          output.option(DatasetOption.OVERWRITE_SCOPE) != null, "overwriteScope"));
      case PARTITIONING -> keyIf(output.fields().stream().anyMatch(Field::partitioned), "schema");
    };
  }

  private static Optional<String> keyIf(boolean isDeclared, String key) {
    return isDeclared ? Optional.of(key) : Optional.empty();
  }
}
