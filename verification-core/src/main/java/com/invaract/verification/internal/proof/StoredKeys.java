package com.invaract.verification.internal.proof;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.DataType;
import com.invaract.contract.PartitionOverwriteMode;
import com.invaract.contract.SaveMode;
import com.invaract.contract.spi.Types;
import com.invaract.verification.internal.MatchedWrite;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Write;
import com.invaract.verification.spi.plan.Mutation;
import java.util.List;
import java.util.Set;

/** What a write's target does to the written keys. */
record StoredKeys(MatchedWrite matched) {
  private static final Set<String> TYPED_FORMATS =
      Set.of("parquet", "orc", "avro", "delta", "iceberg");
  private static final Set<String> TEXT_FORMATS = Set.of("csv", "json", "text");

  /**
   * Whether values of this type are read back as they were written. A text format may round a time,
   * and a database may ignore the case of a text.
   */
  boolean keepsValuesOf(DataType type) {
    String format = String.valueOf(matched.write().target().format());
    return TYPED_FORMATS.contains(format)
        || NumberLine.isExact(type)
        || type.equals(Types.BOOLEAN)
        || type.equals(TEXT_FORMATS.contains(format) ? Types.STRING : Types.DATE);
  }

  /** Whether a row from before the write may stay, and share this key with a written row. */
  boolean mayClashWithOldRows(List<String> key) {
    Write write = matched.write();
    SaveMode mode = write.saveMode();
    if (write.operation() != Operation.WRITE || !holdsAll(key, matched.directories())) {
      return true;
    }
    if (mode != SaveMode.OVERWRITE) {
      return mode != SaveMode.ERROR && mode != SaveMode.IGNORE;
    }
    if (write.fills().replacesAllRows()) {
      return false;
    }
    // An Iceberg table keeps the files of an earlier partitioning when it replaces partitions.
    List<Write.Partitioning> partitions = requireNonNullElse(write.partitioning(), List.of());
    return partitions.isEmpty()
        || write.overwriteScope() == PartitionOverwriteMode.STATIC
        || "iceberg".equals(write.target().format())
        || !holdsAll(key, partitions.stream().map(Write.Partitioning::column).toList());
  }

  /** Whether a MERGE or UPDATE neither inserts a row nor assigns one of these columns. */
  boolean leavesAlone(List<String> key) {
    Mutation mutation = matched.write().logic().get().mutation();
    return mutation != null
        && mutation.actions().stream()
            .allMatch(
                action ->
                    action.effect() != Mutation.Effect.INSERT
                        && action.assigned().stream()
                            .noneMatch(path -> holdsAll(key, path.subList(0, 1))));
  }

  private boolean holdsAll(List<String> key, List<String> columns) {
    return columns.stream()
        .allMatch(column -> key.stream().anyMatch(part -> matched.names().same(part, column)));
  }
}
