package com.invaract.sparkadapter.internal.shim;

import org.apache.spark.sql.catalyst.plans.logical.AppendData;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.MergeIntoTable;
import org.apache.spark.sql.catalyst.plans.logical.OverwriteByExpression;
import org.apache.spark.sql.catalyst.plans.logical.RowLevelWrite;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.UpdateTable;
import org.apache.spark.sql.catalyst.plans.logical.V2CreateTableAsSelectPlan;
import org.apache.spark.sql.catalyst.plans.logical.V2WriteCommand;
import org.apache.spark.sql.catalyst.streaming.WriteToStream;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.execution.command.DataWritingCommand;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.execution.streaming.sources.WriteToMicroBatchDataSource;
import org.apache.spark.sql.execution.streaming.sources.WriteToMicroBatchDataSourceV1;
import org.jspecify.annotations.Nullable;

/** Gives each command a key that is the same when it is checked and when it runs. */
public final class PlanKeys {
  private static final TreeNodeTag<Object> KEY = new TreeNodeTag<>("invaract.key");

  private PlanKeys() {}

  /** Gives a command that is being analyzed a key of its own, which its copies inherit. */
  public static void assign(LogicalPlan command) {
    // Spark may serialize a plan, with its tags, into a task.
    Object key = command.getTagValue(KEY).getOrElse(() -> new byte[0]);
    command.setTagValue(KEY, key);
    if (command instanceof UpdateTable || command instanceof MergeIntoTable) {
      // When Spark 3.5 rewrites a MERGE or UPDATE, only the table's node survives.
      LogicalPlan table = command.children().head();
      while (table instanceof SubqueryAlias alias) {
        table = alias.child();
      }
      table.setTagValue(KEY, key);
    }
  }

  /**
   * The command's key. Spark checks a copy of a plan that has CTEs, so the key is an object that
   * the copy shares. The fallbacks serve when only the check rule is installed, or when a later
   * rule of Spark 3.5 has replaced the command.
   */
  public static Object of(LogicalPlan command) {
    if (command instanceof V2WriteCommand write
        && (write instanceof RowLevelWrite rows ? rows.originalTable() : write.table())
            instanceof LogicalPlan table
        && table.getTagValue(KEY).isDefined()) {
      return table.getTagValue(KEY).get();
    }
    if ((command instanceof WriteToStream || command.containsPattern(TreePattern.COMMAND()))
        && command.getTagValue(KEY).isDefined()) {
      return command.getTagValue(KEY).get();
    }
    if (command instanceof DataWritingCommand write) {
      return write.outputColumnNames();
    }
    // Statements that go through one temporary view share its table node, so that comes last.
    if (command instanceof AppendData append && append.analyzedQuery().isDefined()) {
      return append.analyzedQuery();
    }
    if (command instanceof OverwriteByExpression write && write.analyzedQuery().isDefined()) {
      return write.analyzedQuery();
    }
    if (command instanceof V2WriteCommand write) {
      return write.table();
    }
    if (command instanceof V2CreateTableAsSelectPlan create) {
      return create.name();
    }
    return command;
  }

  /** Gives a rewritten command the key of the one that was checked. */
  public static void inherit(LogicalPlan rewritten, LogicalPlan checked) {
    rewritten.setTagValue(KEY, of(checked));
  }

  /** Null for a plan that is no batch of a stream. */
  public static @Nullable Object sinkOfBatch(LogicalPlan plan) {
    if (plan instanceof WriteToMicroBatchDataSource batch) {
      // Since Spark 4.2 the batch holds the table's relation, and not the table.
      Object table = batch.productElement(0);
      return table instanceof DataSourceV2Relation relation
          ? relation.table()
          : batch.productElement(1);
    }
    return plan instanceof WriteToMicroBatchDataSourceV1 batch ? batch.sink() : null;
  }
}
