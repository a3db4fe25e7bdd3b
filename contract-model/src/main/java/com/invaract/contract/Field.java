package com.invaract.contract;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One declared column, or one member of a struct.
 *
 * @param required whether it must exist
 * @param properties the members of a struct, or of the structs that an array holds
 */
public record Field(
    String name,
    DataType type,
    boolean required,
    boolean nullable,
    @Nullable String description,
    List<String> sensitivityTags,
    boolean partitioned,
    @Nullable Integer partitionKeyPosition,
    List<Constraint> constraints,
    List<Field> properties,
    Position position) {
  public Field {
    sensitivityTags = List.copyOf(sensitivityTags);
    constraints = List.copyOf(constraints);
    properties = List.copyOf(properties);
  }
}
