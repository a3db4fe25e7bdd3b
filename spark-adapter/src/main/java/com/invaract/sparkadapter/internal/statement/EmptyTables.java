package com.invaract.sparkadapter.internal.statement;

import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.Optional;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.plans.logical.CreateTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.ReplaceTable;
import org.apache.spark.sql.execution.command.CreateDataSourceTableCommand;
import org.apache.spark.sql.execution.command.CreateTableCommand;
import org.apache.spark.sql.execution.command.CreateTableLikeCommand;

/** Names the table of a CREATE TABLE that has no query. Such a command has no effect to check. */
public final class EmptyTables {
  private EmptyTables() {}

  /** The table may be there already. */
  public static Optional<DatasetRef> createdBy(LogicalPlan command, DatasetResolver datasets) {
    if (command instanceof CreateDataSourceTableCommand create) {
      return Optional.of(datasets.of(create.table()));
    }
    if (command instanceof CreateTableCommand create) {
      return Optional.of(datasets.of(create.table()));
    }
    if (command instanceof CreateTableLikeCommand like) {
      return Optional.of(ViewCommands.named(like.targetTable(), datasets));
    }
    if (command instanceof CreateTable create && create.name() instanceof ResolvedIdentifier name) {
      return Optional.of(datasets.ofNew(name.catalog(), name.identifier(), create.tableSpec()));
    }
    if (command instanceof ReplaceTable replace
        && replace.name() instanceof ResolvedIdentifier name) {
      return Optional.of(datasets.ofNew(name.catalog(), name.identifier(), replace.tableSpec()));
    }
    return Optional.empty();
  }
}
