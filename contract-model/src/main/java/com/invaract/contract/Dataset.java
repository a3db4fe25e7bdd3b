package com.invaract.contract;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One declared input or output.
 *
 * @param location as typed, with any variable or reference still in it; empty when an ODCS file
 *     names no usable server
 * @param derivedFrom names of the inputs that feed this output; null means all of them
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
    Position position) {
  public Dataset {
    derivedFrom = derivedFrom == null ? null : List.copyOf(derivedFrom);
    fields = List.copyOf(fields);
  }

  public Dataset withLocation(String location) {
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
        position);
  }
}
