package com.invaract.verification.internal.facts;

import com.invaract.contract.DataType.Member;
import com.invaract.contract.PartitionOverwriteMode;
import com.invaract.contract.SaveMode;
import com.invaract.verification.internal.plan.Logic;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One change to one dataset.
 *
 * @param command the engine's name for the statement
 * @param saveMode null when the operation has none
 * @param schema the columns that are written; for an operation other than {@code WRITE}, those that
 *     the target has afterwards
 * @param partitioning column names, or transforms such as {@code bucket(4, id)}; null when unknown
 * @param overwriteScope null unless this is an overwrite whose scope is known
 * @param byPosition for an insert by position, where each column that the job did not name goes
 * @param logic builds the plan on its first call, so a check that needs none costs none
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
    Supplier<Logic> logic) {
  public Write {
    schema = List.copyOf(schema);
    partitioning = partitioning == null ? null : List.copyOf(partitioning);
    byPosition = List.copyOf(byPosition);
  }

  /** The query's column {@code from} is stored in the target's column {@code into}. */
  public record Placement(String from, String into) {}

  /** One partition key: the column that it is taken from, and how it is shown. */
  public record Partitioning(String column, String description) {
    public static Partitioning by(String column) {
      return new Partitioning(column, column);
    }
  }
}
