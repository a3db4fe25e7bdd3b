package com.invaract.verification.spi.lineage;

import com.invaract.contract.Dataset;
import com.invaract.contract.Field;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.declared.Declarations;
import com.invaract.verification.spi.facts.Write;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Slot;
import com.invaract.verification.spi.plan.Step;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells which written columns may hold a sensitive value, under any name. */
public final class SensitiveColumns {
  private final CaseSensitivity names;
  private final TaggedFields tagged;

  /** The names of the tagged fields of every output. */
  private final Set<String> taggedInOutputs = new HashSet<>();

  private SensitiveColumns(Dataset output, Declarations declared, CaseSensitivity names) {
    this.names = names;
    this.tagged = new TaggedFields(declared::holders, output, names);
    for (Dataset each : declared.contract().outputs()) {
      TaggedFields.among(each.fields())
          .forEach(field -> taggedInOutputs.add(names.key(field.name())));
    }
  }

  /**
   * Tells whether a column is computed from a field with a sensitivity tag, or from the source of a
   * tagged output field. If the contract has any tag, a column from an opaque step counts too.
   *
   * @param output the declaration of the write's own target
   */
  public static Predicate<String> of(
      Write write, Dataset output, Declarations declared, CaseSensitivity names) {
    if (Stream.concat(declared.contract().inputs().stream(), declared.contract().outputs().stream())
        .allMatch(dataset -> TaggedFields.among(dataset.fields()).isEmpty())) {
      return column -> false;
    }
    Set<String> sensitive =
        new SensitiveColumns(output, declared, names).columns(write.logic().get().rows(), output);
    return column -> sensitive.contains(names.key(column));
  }

  private Set<String> columns(Rel rows, Dataset output) {
    Set<String> own = names.index(TaggedFields.among(output.fields()), Field::name).keySet();
    List<Slot> all = IntStream.range(0, rows.width()).mapToObj(i -> new Slot(rows, i)).toList();
    List<Slot> taggedColumns = all.stream().filter(column -> own.contains(key(column))).toList();
    Set<Object> sources = sources(taggedColumns);
    // If an opaque step hides the source of a tagged column, any other column may share it.
    boolean sourceIsHidden =
        taggedColumns.stream()
            .flatMap(column -> Lineage.of(column).stream())
            .anyMatch(ValueOrigin.Hidden.class::isInstance);
    Set<String> sensitive = new HashSet<>();
    for (Slot column : all) {
      if (sourceIsHidden
          || Lineage.tainting(column, List.of(), call -> false).stream().anyMatch(this::isSensitive)
          || (!sources.isEmpty() && !Collections.disjoint(sources, sources(List.of(column))))) {
        sensitive.add(key(column));
      }
    }
    return sensitive;
  }

  /** A column named like another output's tagged field counts, since it may be its source. */
  private boolean isSensitive(ValueOrigin origin) {
    return origin instanceof ValueOrigin.Hidden
        || !tagged.shownBy(origin).isEmpty()
        || (origin instanceof ValueOrigin.Stored stored
            && taggedInOutputs.contains(names.key(stored.path().get(0))));
  }

  /** Where these columns' values come from. All reads of a stored column are one source. */
  private Set<Object> sources(List<Slot> columns) {
    Set<Object> sources = new HashSet<>();
    for (Slot slot : Lineage.upstream(columns)) {
      sources.add(slot);
      if (slot.rel().step() instanceof Step.Scan scan) {
        for (Read read : scan.reads()) {
          read.dataset().addresses().forEach(address -> sources.add(List.of(address, key(slot))));
        }
      }
    }
    return sources;
  }

  private String key(Slot column) {
    return names.key(column.member().name());
  }
}
