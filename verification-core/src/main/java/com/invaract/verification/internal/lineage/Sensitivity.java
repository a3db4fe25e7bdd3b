package com.invaract.verification.internal.lineage;

import static java.util.Objects.requireNonNull;

import com.invaract.contract.Dataset;
import com.invaract.contract.Field;
import com.invaract.contract.internal.Names;
import com.invaract.verification.internal.facts.Write;
import com.invaract.verification.internal.plan.Rel;
import com.invaract.verification.internal.plan.Slot;
import com.invaract.verification.internal.plan.Step;
import com.invaract.verification.internal.structure.Declarations;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Tells which written columns may hold a sensitive field's values, under any name. */
public final class Sensitivity {
  private Sensitivity() {}

  /** Those of the fields that have a sensitivity tag, or hold one that has. */
  public static List<Field> tagged(List<Field> fields) {
    return fields.stream()
        .filter(
            field -> !field.sensitivityTags().isEmpty() || !tagged(field.properties()).isEmpty())
        .toList();
  }

  /**
   * Tells whether a column is computed from a field with a sensitivity tag. Behind an opaque step
   * it may be, as soon as the contract tags any.
   *
   * @param output the declaration of the write's own target
   */
  public static Predicate<String> of(
      Write write, Dataset output, Declarations declared, Names names) {
    IdentityHashMap<Dataset, List<Field>> tagged = new IdentityHashMap<>();
    Stream.concat(declared.contract().inputs().stream(), declared.contract().outputs().stream())
        .forEach(dataset -> tagged.put(dataset, tagged(dataset.fields())));
    if (tagged.values().stream().allMatch(List::isEmpty)) {
      return column -> false;
    }
    Rel rows = write.logic().get().rows();
    Set<String> reached = new HashSet<>();
    for (int i = 0; i < rows.width(); i++) {
      if (Lineage.of(new Slot(rows, i)).stream()
          .anyMatch(
              origin ->
                  !(origin instanceof Origin.Stored stored)
                      || datasets(stored, output, declared)
                          .anyMatch(
                              dataset ->
                                  isTagged(
                                      requireNonNull(tagged.get(dataset)),
                                      stored.path(),
                                      names)))) {
        reached.add(names.key(rows.columns().get(i).name()));
      }
    }
    return column -> reached.contains(names.key(column));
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
