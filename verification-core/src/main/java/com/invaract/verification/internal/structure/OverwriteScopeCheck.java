package com.invaract.verification.internal.structure;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.DataType.Member;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.SaveMode;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.internal.Findings;
import com.invaract.verification.spi.dataset.StoragePaths;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Write;
import java.util.ArrayList;
import java.util.List;

/** Checks that the columns of {@code overwriteScope} bound whatever replaces or removes rows. */
final class OverwriteScopeCheck {
  private OverwriteScopeCheck() {}

  static void run(Dataset output, Write write, CaseSensitivity names, Findings findings) {
    List<String> declared =
        requireNonNullElse(output.option(DatasetOption.OVERWRITE_SCOPE), List.of());
    boolean removes = write.operation() == Operation.REMOVE;
    if (declared.isEmpty() || !(removes || write.saveMode() == SaveMode.OVERWRITE)) {
      return;
    }
    List<String> bounds = bounds(write);
    List<String> unbounded =
        declared.stream()
            .filter(column -> bounds.stream().noneMatch(bound -> names.same(bound, column)))
            .toList();
    if (unbounded.isEmpty()) {
      return;
    }
    String columns = String.join(", ", unbounded);
    String expected = String.join(", ", declared);
    String fix =
        write.operation() == Operation.WRITE
            ? "Limit the overwrite by %s: use replaceWhere or an overwrite's filter, a static partition, a name=value directory, or a dynamic overwrite of partitions."
                .formatted(columns)
            : "Take the statement out of the job, and overwrite only the rows that this run makes.";
    findings.add(
        Violation.of(
                ViolationType.OUTPUT_OVERWRITE_SCOPE_MISMATCH,
                "%s would %s the rows of output '%s' for every value of %s, but its overwriteScope is (%s)"
                    .formatted(
                        write.command(),
                        removes ? "remove" : "replace",
                        output.name(),
                        columns,
                        expected),
                fix + " If the job should replace more than that, change overwriteScope.")
            .withLocation(write.target().location())
            .withValues(expected, bounds.isEmpty() ? "unbounded" : String.join(", ", bounds))
            .withPosition(output.position().of("overwriteScope")));
  }

  /** The declared location may itself hold a directory such as {@code dt={date}}. */
  private static List<String> bounds(Write write) {
    List<String> bounds = new ArrayList<>(write.bounds().columns());
    if (write.target().catalog() == null) {
      write.target().storage().stream()
          .flatMap(path -> StoragePaths.directoryColumns(path.segments()).stream())
          .map(Member::name)
          .filter(name -> !bounds.contains(name))
          .forEach(bounds::add);
    }
    return bounds;
  }
}
