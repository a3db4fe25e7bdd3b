package com.invaract.contract;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The catalog entry that a dataset must have. Only the parts that are given are compared. */
public record CatalogRequirement(
    boolean required,
    @Nullable String technology,
    @Nullable String catalogName,
    @Nullable String location,
    @Nullable List<String> namespace,
    @Nullable String table,
    Position position) {
  public CatalogRequirement {
    namespace = namespace == null ? null : List.copyOf(namespace);
  }
}
