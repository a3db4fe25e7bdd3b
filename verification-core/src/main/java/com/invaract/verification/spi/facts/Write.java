package com.invaract.verification.spi.facts;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.DataType.Member;
import com.invaract.contract.PartitionOverwriteMode;
import com.invaract.contract.SaveMode;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.plan.WritePlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One change to one dataset.
 *
 * @param command the engine's name for the statement
 * @param saveMode null when the operation has none
 * @param schema the columns that the target has afterwards
 * @param partitioning column names, or transforms such as {@code bucket(4, id)}; null when unknown
 * @param overwriteScope null unless this is an overwrite whose scope is known
 * @param byPosition for an insert by position, where each column that the job did not name goes
 * @param sources for an {@code ALTER} that renames or moves a table, the table as it was
 * @param logic the plan of the stored rows, including what the target fills in or converts. It is
 *     built on the first call, so checks that need no plan don't pay for one
 * @param jobLogic the plan without the target's fills and conversions. Fingerprints hash this one
 * @param casts the changes of type that the write makes by itself, found when they are asked for
 */
public record Write(
    Operation operation,
    String command,
    DatasetRef target,
    @Nullable SaveMode saveMode,
    List<Member> schema,
    @Nullable List<Partitioning> partitioning,
    @Nullable PartitionOverwriteMode overwriteScope,
    List<Placement> byPosition,
    Sources sources,
    Supplier<WritePlan> logic,
    Supplier<WritePlan> jobLogic,
    TableFills fills,
    OverwriteBounds bounds,
    Supplier<List<InsertedCast>> casts) {

  public Write {
    schema = List.copyOf(schema);
    partitioning = partitioning == null ? null : List.copyOf(partitioning);
    byPosition = List.copyOf(byPosition);
  }

  /** A write that nothing bounds, and that inserts no cast. */
  public Write(
      Operation operation,
      String command,
      DatasetRef target,
      @Nullable SaveMode saveMode,
      List<Member> schema,
      @Nullable List<Partitioning> partitioning,
      @Nullable PartitionOverwriteMode overwriteScope,
      List<Placement> byPosition,
      Sources sources,
      Supplier<WritePlan> logic,
      Supplier<WritePlan> jobLogic,
      TableFills fills) {
    this(
        operation,
        command,
        target,
        saveMode,
        schema,
        partitioning,
        overwriteScope,
        byPosition,
        sources,
        logic,
        jobLogic,
        fills,
        OverwriteBounds.NONE,
        List::of);
  }

  /** A write that is stored just as the job gives it. */
  public Write(
      Operation operation,
      String command,
      DatasetRef target,
      @Nullable SaveMode saveMode,
      List<Member> schema,
      @Nullable List<Partitioning> partitioning,
      @Nullable PartitionOverwriteMode overwriteScope,
      List<Placement> byPosition,
      Sources sources,
      Supplier<WritePlan> logic) {
    this(
        operation,
        command,
        target,
        saveMode,
        schema,
        partitioning,
        overwriteScope,
        byPosition,
        sources,
        logic,
        logic,
        TableFills.NONE);
  }

  public Write withSaveMode(@Nullable SaveMode saveMode) {
    return with(saveMode, schema, partitioning, overwriteScope, bounds);
  }

  /** Restates a write into {@code name=value} directories as one to the dataset above them. */
  public Write underDirectories(List<Member> directories, CaseSensitivity names) {
    if (directories.isEmpty()) {
      return this;
    }
    Map<String, Member> columns = names.index(schema, Member::name);
    List<Partitioning> keys = new ArrayList<>();
    for (Member directory : directories) {
      columns.putIfAbsent(names.key(directory.name()), directory);
      keys.add(Partitioning.by(directory.name()));
    }
    keys.addAll(requireNonNullElse(partitioning, List.of()));
    // Replacing one whole partition is what either scope would do.
    PartitionOverwriteMode scope = keys.size() == directories.size() ? null : overwriteScope;
    OverwriteBounds fixed = OverwriteBounds.of(directories.stream().map(Member::name).toList());
    return with(saveMode, List.copyOf(columns.values()), keys, scope, fixed.and(bounds));
  }

  private Write with(
      @Nullable SaveMode mode,
      List<Member> columns,
      @Nullable List<Partitioning> keys,
      @Nullable PartitionOverwriteMode scope,
      OverwriteBounds limits) {
    return new Write(
        operation,
        command,
        target,
        mode,
        columns,
        keys,
        scope,
        byPosition,
        sources,
        logic,
        jobLogic,
        fills,
        limits,
        casts);
  }

  /**
   * The query's column {@code from} is stored in the target's column {@code into}.
   *
   * @param isMember whether both are paths of members that the target has in one struct
   */
  public record Placement(String from, String into, boolean isMember) {
    public Placement(String from, String into) {
      this(from, into, false);
    }
  }

  /** One partition key: the column that it is taken from, and how it is shown. */
  public record Partitioning(String column, String description) {
    public static Partitioning by(String column) {
      return new Partitioning(column, column);
    }
  }
}
