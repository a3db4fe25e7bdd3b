package com.invaract.sparkadapter.internal.written;

import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.V2CreateTableAsSelectPlan;
import org.apache.spark.sql.catalyst.plans.logical.V2WriteCommand;
import org.apache.spark.sql.execution.command.DataWritingCommand;
import org.apache.spark.sql.execution.streaming.sources.WriteToMicroBatchDataSource;
import org.apache.spark.sql.execution.streaming.sources.WriteToMicroBatchDataSourceV1;
import org.jspecify.annotations.Nullable;

/** Recognizes, in a plan that runs, the one that was checked. */
public final class PlanKeys {
  private PlanKeys() {}

  /**
   * An object that is this command's alone. Spark checks a copy of a plan that has CTEs, so for a
   * node with children it is a part that the copy shares.
   */
  public static Object of(LogicalPlan command) {
    if (command instanceof DataWritingCommand write) {
      return write.outputColumnNames();
    }
    if (command instanceof V2WriteCommand write) {
      return write.table();
    }
    if (command instanceof V2CreateTableAsSelectPlan create) {
      return create.name();
    }
    return command;
  }

  /** Null for a plan that is no batch of a stream. */
  public static @Nullable Object sinkOfBatch(LogicalPlan plan) {
    if (plan instanceof WriteToMicroBatchDataSource batch) {
      return batch.table();
    }
    return plan instanceof WriteToMicroBatchDataSourceV1 batch ? batch.sink() : null;
  }
}
