package com.invaract.sparkadapter.internal.statement;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.PartitionOverwriteMode;
import com.invaract.contract.SaveMode;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.OverwriteBounds;
import com.invaract.verification.spi.facts.Write.Partitioning;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;

/**
 * A change to one dataset that can be checked.
 *
 * @param partitioning null when unknown
 * @param scope null unless this is an overwrite for which static and dynamic differ
 * @param isSelective whether an overwrite names the partitions or rows that it replaces
 * @param mayBeAppend Spark plans an append to a table that doesn't exist yet as a plain creation,
 *     so the job may have asked for either
 */
public record Change(
    Operation operation,
    String command,
    DatasetRef target,
    WritePayload content,
    @Nullable SaveMode saveMode,
    @Nullable List<Partitioning> partitioning,
    @Nullable PartitionOverwriteMode scope,
    boolean isSelective,
    boolean mayBeAppend,
    OverwriteBounds bounds)
    implements Effect {

  public static Change of(
      Operation operation, LogicalPlan command, DatasetRef target, WritePayload content) {
    return of(operation, command.nodeName(), target, content);
  }

  public static Change of(
      Operation operation, String command, DatasetRef target, WritePayload content) {
    return new Change(
        operation, command, target, content, null, null, null, false, false, OverwriteBounds.NONE);
  }

  /** Stores a query's rows. An overwrite is of the whole dataset unless told otherwise. */
  public static Change write(
      LogicalPlan command, DatasetRef target, WritePayload.Rows rows, SaveMode mode) {
    return of(Operation.WRITE, command, target, rows)
        .withSaveMode(mode)
        .withScope(PartitionOverwriteMode.STATIC);
  }

  public static Change removal(LogicalPlan command, DatasetRef target) {
    return removal(command.nodeName(), target);
  }

  public static Change removal(String command, DatasetRef target) {
    return of(Operation.REMOVE, command, target, new WritePayload.None());
  }

  public static SaveMode mode(org.apache.spark.sql.SaveMode mode) {
    return switch (mode) {
      case Append -> SaveMode.APPEND;
      case Overwrite -> SaveMode.OVERWRITE;
      case ErrorIfExists -> SaveMode.ERROR;
      case Ignore -> SaveMode.IGNORE;
    };
  }

  public static SaveMode mode(boolean overwrite) {
    return overwrite ? SaveMode.OVERWRITE : SaveMode.APPEND;
  }

  public Change withSaveMode(@Nullable SaveMode saveMode) {
    return new Change(
        operation,
        command,
        target,
        content,
        saveMode,
        partitioning,
        scope,
        isSelective,
        mayBeAppend,
        bounds);
  }

  /** For a write of a query's rows. */
  public Change withRows(UnaryOperator<WritePayload.Rows> change) {
    return withContent(change.apply((WritePayload.Rows) content));
  }

  public Change withContent(WritePayload content) {
    return new Change(
        operation,
        command,
        target,
        content,
        saveMode,
        partitioning,
        scope,
        isSelective,
        mayBeAppend,
        bounds);
  }

  public Change withPartitioning(List<Partitioning> partitioning) {
    return new Change(
        operation,
        command,
        target,
        content,
        saveMode,
        partitioning,
        scope,
        isSelective,
        mayBeAppend,
        bounds);
  }

  public Change partitionedBy(List<String> columns) {
    return withPartitioning(
        columns.isEmpty() ? List.of() : columns.stream().map(Partitioning::by).toList());
  }

  /** Only an overwrite has a scope. */
  public Change withScope(@Nullable PartitionOverwriteMode scope) {
    return new Change(
        operation,
        command,
        target,
        content,
        saveMode,
        partitioning,
        saveMode == SaveMode.OVERWRITE ? scope : null,
        isSelective,
        mayBeAppend,
        bounds);
  }

  /**
   * Sets the scope from how the partitions are chosen. Call it once the partitioning is set.
   *
   * @param dynamic whether the writer replaces only the partitions that get rows
   * @param fixedKeys how many partition keys the statement gives a value
   */
  public Change overwriting(boolean dynamic, int fixedKeys) {
    int keys = partitioning == null ? 0 : partitioning.size();
    if (keys > 0 && fixedKeys >= keys) {
      return withScope(null).boundedBy(this::partitionColumns);
    }
    Change change = fixedKeys > 0 ? selective() : this;
    return dynamic && keys > 0
        ? change.withScope(PartitionOverwriteMode.DYNAMIC).boundedBy(this::partitionColumns)
        : change.withScope(PartitionOverwriteMode.STATIC);
  }

  /** Adds to the columns that limit which rows are replaced or removed. */
  public Change boundedBy(OverwriteBounds more) {
    return new Change(
        operation,
        command,
        target,
        content,
        saveMode,
        partitioning,
        scope,
        isSelective,
        mayBeAppend,
        bounds.and(more));
  }

  /** Whether it is an overwrite that leaves none of the old rows. */
  public boolean replacesAllRows() {
    return scope == PartitionOverwriteMode.STATIC && !isSelective;
  }

  /** A bucket holds values from all over a column's range, so it bounds nothing. */
  private List<String> partitionColumns() {
    return requireNonNullElse(partitioning, List.<Partitioning>of()).stream()
        .filter(key -> !key.description().matches("(?s)(bucket|sorted_bucket|cluster_by)\\(.*"))
        .map(Partitioning::column)
        .toList();
  }

  public Change selective() {
    return new Change(
        operation,
        command,
        target,
        content,
        saveMode,
        partitioning,
        scope,
        true,
        mayBeAppend,
        bounds);
  }

  public Change orAppend() {
    return new Change(
        operation,
        command,
        target,
        content,
        saveMode,
        partitioning,
        scope,
        isSelective,
        true,
        bounds);
  }
}
