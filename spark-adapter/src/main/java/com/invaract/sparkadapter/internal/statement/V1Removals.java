package com.invaract.sparkadapter.internal.statement;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.verification.spi.facts.OverwriteBounds;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.command.AlterTableDropPartitionCommand;
import org.apache.spark.sql.execution.command.DropDatabaseCommand;
import org.apache.spark.sql.execution.command.DropTableCommand;
import org.apache.spark.sql.execution.command.LoadDataCommand;
import org.apache.spark.sql.execution.command.TruncateTableCommand;
import org.jspecify.annotations.Nullable;

/** Commands that delete or take away files, on a table or database of the session's own catalog. */
public final class V1Removals {
  private final LogicalPlan command;
  private final DatasetResolver datasets;
  private final V1Tables tables;
  private final TableDeletions deletions;

  private V1Removals(LogicalPlan command, DatasetResolver datasets) {
    this.command = command;
    this.datasets = datasets;
    this.tables = new V1Tables(datasets);
    this.deletions = new TableDeletions(command, datasets);
  }

  static Optional<Effect> effect(LogicalPlan command, DatasetResolver datasets) {
    return Optional.ofNullable(new V1Removals(command, datasets).effect());
  }

  /** What {@code DROP IF EXISTS PARTITION} does on a day when the partition is there. */
  public static Optional<Change> ifPartitionsExisted(
      LogicalPlan command, DatasetResolver datasets) {
    if (!(command instanceof AlterTableDropPartitionCommand drop)) {
      return Optional.empty();
    }
    V1Removals removals = new V1Removals(command, datasets);
    return Optional.of(
            removals.tables.on(
                drop.tableName(), table -> removals.removal(table, Scala.list(drop.specs()))))
        .filter(Change.class::isInstance)
        .map(Change.class::cast);
  }

  private @Nullable Effect effect() {
    if (command instanceof DropTableCommand drop) {
      return tables.on(
          drop.tableName(),
          table -> drop.isView() ? Effect.NONE : emptied(table),
          view -> ViewCommands.dropped(command, datasets.of(view)));
    }
    if (command instanceof TruncateTableCommand truncate) {
      return tables.on(
          truncate.tableName(),
          table ->
              truncate.partitionSpec().isEmpty()
                  ? emptied(table)
                  : Effect.all(
                      removal(table, List.of(truncate.partitionSpec().get())),
                      deletions.ofPartitions(table, List.of(truncate.partitionSpec().get()))));
    }
    if (command instanceof AlterTableDropPartitionCommand drop) {
      return tables.on(
          drop.tableName(),
          table ->
              drop.ifExists() && !hasAny(table, drop)
                  ? Effect.NONE
                  : Effect.all(
                      removal(table, Scala.list(drop.specs())),
                      deletions.ofPartitions(table, Scala.list(drop.specs()))));
    }
    if (command instanceof DropDatabaseCommand drop) {
      return new DatabaseDrops(command, datasets).of(drop.databaseName(), drop.cascade());
    }
    if (command instanceof LoadDataCommand load) {
      return tables.on(
          load.table(),
          table ->
              Effect.all(
                  Effect.Refused.of(
                          command,
                          "moves files into a table without reading them",
                          "Read the files with Spark and INSERT their rows.")
                      .on(datasets.of(table)),
                  deletions.ofSource(load)));
    }
    return null;
  }

  private Effect removal(
      CatalogTable table, List<? extends scala.collection.Map<String, String>> partitions) {
    return Change.removal(command, datasets.of(table))
        .boundedBy(
            OverwriteBounds.common(
                partitions.stream().map(spec -> List.copyOf(Scala.map(spec).keySet())).toList()));
  }

  private Effect emptied(CatalogTable table) {
    return Effect.all(removal(table, List.of()), deletions.ofTable(table));
  }

  private boolean hasAny(CatalogTable table, AlterTableDropPartitionCommand drop) {
    return Scala.list(drop.specs()).stream()
        .anyMatch(
            spec ->
                !datasets
                    .catalog()
                    .listPartitionNames(table.identifier(), deletions.normalized(table, spec))
                    .isEmpty());
  }
}
