package com.invaract.verification.internal.lineage;

import com.invaract.contract.Dataset;
import com.invaract.contract.Field;
import com.invaract.contract.internal.Names;
import com.invaract.verification.internal.facts.Write;
import com.invaract.verification.internal.plan.Rel;
import com.invaract.verification.internal.plan.Slot;
import com.invaract.verification.internal.plan.Step;
import com.invaract.verification.internal.structure.Declarations;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells which written columns may hold a sensitive field's values, under any name. */
public final class Sensitivity {
  private Sensitivity() {}

  /**
   * Whether the column is computed from a field with a sensitivity tag. Behind an opaque step it
   * may be, as soon as the contract tags any.
   *
   * @param output the declaration of the write's own target
   */
  public static boolean reaches(
      String column, Write write, Dataset output, Declarations declared, Names names) {
    if (Stream.concat(declared.contract().inputs().stream(), declared.contract().outputs().stream())
        .noneMatch(dataset -> isTagged(dataset.fields(), List.of(), names))) {
      return false;
    }
    Rel rows = write.logic().get().rows();
    return IntStream.range(0, rows.width())
        .filter(i -> names.same(rows.columns().get(i).name(), column))
        .mapToObj(i -> Lineage.of(new Slot(rows, i)))
        .flatMap(List::stream)
        .anyMatch(
            origin ->
                !(origin instanceof Origin.Stored stored)
                    || datasets(stored, output, declared)
                        .anyMatch(dataset -> isTagged(dataset.fields(), stored.path(), names)));
  }

  /** A job may also read back one of its outputs. */
  private static Stream<Dataset> datasets(
      Origin.Stored origin, Dataset output, Declarations declared) {
    if (origin.leaf().step() instanceof Step.Existing) {
      return Stream.of(output);
    }
    return origin.reads().stream()
        .flatMap(
            read ->
                Stream.concat(
                    declared.input(read.dataset()).stream(),
                    declared.output(read.dataset()).stream()))
        .flatMap(match -> match.declarations().stream());
  }

  /** Whether a tagged field holds the value at {@code path}, or is held by it. */
  private static boolean isTagged(List<Field> fields, List<String> path, Names names) {
    List<String> rest = path.isEmpty() ? path : path.subList(1, path.size());
    return fields.stream()
        .filter(field -> path.isEmpty() || names.same(field.name(), path.get(0)))
        .anyMatch(
            field ->
                !field.sensitivityTags().isEmpty() || isTagged(field.properties(), rest, names));
  }
}
