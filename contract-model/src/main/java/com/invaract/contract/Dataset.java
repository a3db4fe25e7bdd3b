package com.invaract.contract;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One declared input or output.
 *
 * @param location as typed, with any variable or reference still in it; empty when an ODCS file
 *     names no usable server
 * @param derivedFrom names of the inputs that feed this output; null means all of them
 * @param fields empty when the schema is left out, and then no column is checked
 * @param options the values of all other keys; read one with {@link #option}
 */
public record Dataset(
    String name,
    String location,
    @Nullable DatasetType type,
    @Nullable String description,
    @Nullable String format,
    @Nullable SaveMode saveMode,
    @Nullable PartitionOverwriteMode partitionOverwriteMode,
    @Nullable CatalogRequirement catalog,
    @Nullable List<String> derivedFrom,
    List<Field> fields,
    Position position,
    Map<DatasetOption<?>, Object> options) {
  public Dataset {
    derivedFrom = derivedFrom == null ? null : List.copyOf(derivedFrom);
    fields = List.copyOf(fields);
    options = Map.copyOf(options);
  }

  /** A dataset with no options. */
  public Dataset(
      String name,
      String location,
      @Nullable DatasetType type,
      @Nullable String description,
      @Nullable String format,
      @Nullable SaveMode saveMode,
      @Nullable PartitionOverwriteMode partitionOverwriteMode,
      @Nullable CatalogRequirement catalog,
      @Nullable List<String> derivedFrom,
      List<Field> fields,
      Position position) {
    this(
        name,
        location,
        type,
        description,
        format,
        saveMode,
        partitionOverwriteMode,
        catalog,
        derivedFrom,
        fields,
        position,
        Map.of());
  }

  /** The option's value, or null when the contract leaves it out. */
  public <T> @Nullable T option(DatasetOption<T> option) {
    return option.cast(options.get(option));
  }

  /** Whether the contract says {@code optional: true}. */
  public boolean optional() {
    return Boolean.TRUE.equals(option(DatasetOption.OPTIONAL));
  }

  /** The checks on the dataset as a whole; empty when it has none. */
  public List<DatasetCheck> checks() {
    return Objects.requireNonNullElse(option(DatasetOption.CHECKS), List.of());
  }

  public DatasetBuilder toBuilder() {
    return new DatasetBuilder(this);
  }

  public Dataset withLocation(String location) {
    return toBuilder().location(location).build();
  }
}
