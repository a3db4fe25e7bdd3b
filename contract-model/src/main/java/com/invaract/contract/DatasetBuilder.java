package com.invaract.contract;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes a changed copy of a dataset. Every key that is not set here keeps its value. */
public final class DatasetBuilder {
  private String name;
  private String location;
  private @Nullable DatasetType type;
  private @Nullable String description;
  private @Nullable String format;
  private @Nullable SaveMode saveMode;
  private @Nullable PartitionOverwriteMode partitionOverwriteMode;
  private @Nullable CatalogRequirement catalog;
  private @Nullable List<String> derivedFrom;
  private List<Field> fields;
  private Position position;
  private final Map<DatasetOption<?>, Object> options;

  DatasetBuilder(Dataset original) {
    name = original.name();
    location = original.location();
    type = original.type();
    description = original.description();
    format = original.format();
    saveMode = original.saveMode();
    partitionOverwriteMode = original.partitionOverwriteMode();
    catalog = original.catalog();
    derivedFrom = original.derivedFrom();
    fields = original.fields();
    position = original.position();
    options = new HashMap<>(original.options());
  }

  public DatasetBuilder name(String name) {
    this.name = name;
    return this;
  }

  public DatasetBuilder location(String location) {
    this.location = location;
    return this;
  }

  public DatasetBuilder type(@Nullable DatasetType type) {
    this.type = type;
    return this;
  }

  public DatasetBuilder description(@Nullable String description) {
    this.description = description;
    return this;
  }

  public DatasetBuilder format(@Nullable String format) {
    this.format = format;
    return this;
  }

  public DatasetBuilder saveMode(@Nullable SaveMode saveMode) {
    this.saveMode = saveMode;
    return this;
  }

  public DatasetBuilder partitionOverwriteMode(
      @Nullable PartitionOverwriteMode partitionOverwriteMode) {
    this.partitionOverwriteMode = partitionOverwriteMode;
    return this;
  }

  public DatasetBuilder catalog(@Nullable CatalogRequirement catalog) {
    this.catalog = catalog;
    return this;
  }

  public DatasetBuilder derivedFrom(@Nullable List<String> derivedFrom) {
    this.derivedFrom = derivedFrom;
    return this;
  }

  public DatasetBuilder fields(List<Field> fields) {
    this.fields = fields;
    return this;
  }

  public DatasetBuilder position(Position position) {
    this.position = position;
    return this;
  }

  /** Sets the option, or removes it when {@code value} is null. */
  public <T> DatasetBuilder option(DatasetOption<T> option, @Nullable T value) {
    options.compute(option, (unused, old) -> value);
    return this;
  }

  public Dataset build() {
    return new Dataset(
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
        options);
  }
}
