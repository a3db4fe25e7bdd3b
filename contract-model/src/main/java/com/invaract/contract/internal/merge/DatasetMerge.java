package com.invaract.contract.internal.merge;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.CatalogRequirement;
import com.invaract.contract.Constraint;
import com.invaract.contract.CsvOptions;
import com.invaract.contract.DataType;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.Field;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.contract.spi.CsvOption;
import com.invaract.contract.spi.NormalForms;
import com.invaract.contract.spi.Types;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Merges two declarations of one location into the strictest one that both writes pass. The later
 * one's {@code derivedFrom} is used, because the caller has already merged it.
 */
record DatasetMerge(String role, Dataset earlier, Dataset later, MergeConflicts conflicts) {
  Dataset dataset() {
    if (earlier.type() != null && later.type() != null && earlier.type() != later.type()) {
      conflict(
          "its type is " + earlier.type() + " in one draft and " + later.type() + " in another");
    }
    boolean hasSchema = !earlier.fields().isEmpty() && !later.fields().isEmpty();
    return new OptionMerge(earlier, later, this::conflict)
        .addTo(earlier.toBuilder())
        .type(either(earlier.type(), later.type()))
        .description(either(earlier.description(), later.description()))
        .format(shared(earlier.format(), later.format()))
        .option(DatasetOption.CSV, sharedCsvOptions())
        .saveMode(shared(earlier.saveMode(), later.saveMode()))
        .partitionOverwriteMode(
            shared(earlier.partitionOverwriteMode(), later.partitionOverwriteMode()))
        .catalog(catalog(earlier.catalog(), later.catalog()))
        .derivedFrom(later.derivedFrom())
        .fields(hasSchema ? fields("", earlier.fields(), later.fields()) : List.of())
        .build();
  }

  private @Nullable CsvOptions sharedCsvOptions() {
    Map<CsvOption, String> others = CsvOption.meanings(later.option(DatasetOption.CSV));
    Map<String, String> values = new LinkedHashMap<>();
    for (var option : CsvOption.meanings(earlier.option(DatasetOption.CSV)).entrySet()) {
      if (option.getValue().equals(others.get(option.getKey()))) {
        values.put(option.getKey().key(), option.getValue());
      }
    }
    return values.isEmpty() ? null : new CsvOptions(values, earlier.position().of("csv"));
  }

  private List<Field> fields(String parent, List<Field> first, List<Field> second) {
    boolean partitioned = NormalForms.partitioning(first).equals(NormalForms.partitioning(second));
    Map<String, Field> others = CaseSensitivity.EXACT.index(second, Field::name);
    List<Field> merged = new ArrayList<>();
    List<Field> unmatched = new ArrayList<>();
    for (Field field : first) {
      Field other = others.remove(field.name());
      if (other == null) {
        unmatched.add(field);
      }
      merged.add(field(parent, field, requireNonNullElse(other, field), partitioned));
    }
    others.values().forEach(field -> merged.add(field(parent, field, field, partitioned)));
    List<String> onlyFirst = required(parent, unmatched);
    List<String> onlySecond = required(parent, others.values());
    if (!onlyFirst.isEmpty() && !onlySecond.isEmpty()) {
      conflict(
          "only one draft has the fields " + onlyFirst + ", and only another has " + onlySecond);
    } else if (!onlyFirst.isEmpty() || !onlySecond.isEmpty()) {
      conflict("one draft lacks the fields " + (onlyFirst.isEmpty() ? onlySecond : onlyFirst));
    }
    return merged;
  }

  private Field field(String parent, Field first, Field second, boolean partitioned) {
    String path = parent + first.name();
    DataType type = first.type();
    if (!Types.accepts(type, second.type(), CaseSensitivity.EXACT)) {
      if (Types.accepts(second.type(), type, CaseSensitivity.EXACT)) {
        type = second.type();
      } else {
        conflict(
            "field '%s' is %s in one draft and %s in another".formatted(path, type, second.type()));
      }
    }
    Map<String, Constraint> constraints = new LinkedHashMap<>();
    Stream.concat(first.constraints().stream(), second.constraints().stream())
        .forEach(constraint -> constraints.putIfAbsent(constraint.toString(), constraint));
    boolean nested = !first.properties().isEmpty() && !second.properties().isEmpty();
    return new Field(
        first.name(),
        type,
        first.required() && second.required(),
        first.nullable() || second.nullable(),
        either(first.description(), second.description()),
        Stream.concat(first.sensitivityTags().stream(), second.sensitivityTags().stream())
            .distinct()
            .toList(),
        partitioned && first.partitioned(),
        partitioned ? first.partitionKeyPosition() : null,
        List.copyOf(constraints.values()),
        nested ? fields(path + ".", first.properties(), second.properties()) : List.of(),
        first.position());
  }

  private static List<String> required(String parent, Collection<Field> fields) {
    return fields.stream().filter(Field::required).map(field -> parent + field.name()).toList();
  }

  private static @Nullable CatalogRequirement catalog(
      @Nullable CatalogRequirement first, @Nullable CatalogRequirement second) {
    if (first == null || second == null || !first.required() || !second.required()) {
      return null;
    }
    return new CatalogRequirement(
        true,
        shared(first.technology(), second.technology()),
        shared(first.catalogName(), second.catalogName()),
        shared(first.location(), second.location()),
        shared(first.namespace(), second.namespace()),
        shared(first.table(), second.table()),
        first.position());
  }

  private static <T> @Nullable T shared(@Nullable T first, @Nullable T second) {
    return Objects.equals(first, second) ? first : null;
  }

  private static <T> @Nullable T either(@Nullable T first, @Nullable T second) {
    return first != null ? first : second;
  }

  private void conflict(String what) {
    conflicts.add(
        role + " " + NormalForms.shown(earlier.location()) + ": " + what,
        earlier.position(),
        later.position());
  }
}
