package com.invaract.verification;

import java.io.Serializable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Hashes of what a write computes, equal across runs, aliases and checkpoints.
 *
 * @param inputs by {@code location#n}, where n counts the reads of one location
 * @param outputs by column name
 * @param rowMutation null unless the write is a MERGE, UPDATE or DELETE
 */
public record Fingerprints(
    int version,
    Hash overall,
    Map<String, Hash> inputs,
    Map<String, Output> outputs,
    @Nullable Hash rowMutation)
    implements Serializable {
  public Fingerprints {
    inputs = Collections.unmodifiableMap(new LinkedHashMap<>(inputs));
    outputs = Collections.unmodifiableMap(new LinkedHashMap<>(outputs));
  }

  /** One hash. Two are comparable only when version and algorithm agree. */
  public record Hash(int version, String algorithm, String value) implements Serializable {}

  /** The hashes of one output column: its logic, the input columns that feed it, and both. */
  public record Output(Hash expression, Hash lineage, Hash combined, boolean nonDeterministic)
      implements Serializable {}
}
