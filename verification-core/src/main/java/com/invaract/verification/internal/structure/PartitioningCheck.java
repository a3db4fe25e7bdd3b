package com.invaract.verification.internal.structure;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.invaract.contract.Dataset;
import com.invaract.contract.Field;
import com.invaract.contract.PartitionOverwriteMode;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.internal.Findings;
import com.invaract.verification.spi.facts.Write;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Compares a write's partition columns and partition overwrite mode with the declared ones. */
final class PartitioningCheck {
  private PartitioningCheck() {}

  static void run(Dataset output, Write write, CaseSensitivity names, Findings findings) {
    columns(output, write, names, findings);
    PartitionOverwriteMode declared = output.partitionOverwriteMode();
    PartitionOverwriteMode actual = write.overwriteScope();
    if (declared != null && actual != null && declared != actual) {
      String effect =
          actual == PartitionOverwriteMode.STATIC
              ? "would also empty partitions that get no rows"
              : "would keep the partitions that get no rows";
      findings.add(
          Violation.of(
                  ViolationType.OUTPUT_PARTITIONING_MISMATCH,
                  "the overwrite of output '%s' is %s and %s, but is declared %s"
                      .formatted(output.name(), actual, effect, declared),
                  "Set the write's partitionOverwriteMode to %s, or change it in the contract."
                      .formatted(declared))
              .withLocation(write.target().location())
              .withValues(declared.toString(), actual.toString())
              .withPosition(output.position().of("partitionOverwriteMode")));
    }
  }

  private static void columns(
      Dataset output, Write write, CaseSensitivity names, Findings findings) {
    List<Field> keys = new ArrayList<>(output.fields());
    keys.removeIf(field -> !field.partitioned());
    List<Write.Partitioning> partitioning = write.partitioning();
    if (keys.isEmpty() || partitioning == null) {
      return;
    }
    boolean ordered = keys.stream().allMatch(field -> field.partitionKeyPosition() != null);
    keys.sort(
        Comparator.comparing(
            field -> requireNonNullElse(field.partitionKeyPosition(), Integer.MAX_VALUE)));
    List<String> declared = keys.stream().map(field -> names.key(field.name())).toList();
    List<String> actual =
        partitioning.stream().map(key -> names.key(key.column())).distinct().toList();
    if (ordered ? declared.equals(actual) : Set.copyOf(declared).equals(Set.copyOf(actual))) {
      return;
    }
    String expected = keys.stream().map(Field::name).collect(joining(", "));
    String found =
        partitioning.stream().map(Write.Partitioning::description).collect(joining(", "));
    String layout = found.isEmpty() ? "not partitioned" : "partitioned by (" + found + ")";
    findings.add(
        Violation.of(
                ViolationType.OUTPUT_PARTITIONING_MISMATCH,
                "output '%s' is %s, but is declared partitioned by (%s)"
                    .formatted(output.name(), layout, expected),
                "Partition it by (%s), or change which fields have partitioned: true."
                    .formatted(expected))
            .withLocation(write.target().location())
            .withValues(expected, found)
            .withPosition(keys.get(0).position().of("partitioned")));
  }
}
