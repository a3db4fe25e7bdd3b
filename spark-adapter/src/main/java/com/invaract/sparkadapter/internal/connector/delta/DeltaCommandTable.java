package com.invaract.sparkadapter.internal.connector.delta;

import static com.invaract.sparkadapter.internal.statement.CommandTable.LOGICAL;

import com.invaract.sparkadapter.internal.statement.CommandTable;
import com.invaract.sparkadapter.internal.statement.CommandTable.Kind;

/** Delta's commands. It links against none of them. */
public final class DeltaCommandTable {
  private static final String DELTA = "org.apache.spark.sql.delta.";

  public static final CommandTable TABLE =
      CommandTable.EMPTY
          .with(
              Kind.HARMLESS,
              LOGICAL,
              "AlterColumnSyncIdentity AlterTableAddConstraint AlterTableDropConstraint")
          .with(
              Kind.HARMLESS,
              DELTA,
              """
        commands.AlterTableAddConstraintDeltaCommand commands.AlterTableClusterByDeltaCommand
        commands.AlterTableDropConstraintDeltaCommand commands.AlterTableSetPropertiesDeltaCommand
        commands.AlterTableUnsetPropertiesDeltaCommand commands.DeltaGenerateCommand
        commands.DescribeDeltaDetailCommand commands.DescribeDeltaHistoryCommand
        commands.ShowDeltaPartitionsCommand commands.ShowDeltaTableColumnsCommand
        skipping.clustering.temp.AlterTableClusterBy""")
          .with(Kind.MAINTENANCE, LOGICAL, "AlterTableDropFeature")
          .with(Kind.INSPECTED, "io.delta.tables.execution.", "VacuumTableCommand")
          .with(
              Kind.MAINTENANCE,
              DELTA + "commands.",
              """
        AlterTableDropFeatureDeltaCommand DeltaReorgTable DeltaReorgTableCommand OptimizeTableCommand
        backfill.RowTrackingBackfillCommand backfill.RowTrackingUnBackfillCommand""")
          .with(
              Kind.INSPECTED,
              DELTA,
              """
        DeltaDynamicPartitionOverwriteCommand commands.CreateDeltaTableCommand commands.DeleteCommand
        commands.MergeIntoCommand commands.TruncateDeltaTableCommand commands.UpdateCommand""")
          .with(Kind.REFUSED, LOGICAL, "DeltaMergeInto")
          .with(
              Kind.REFUSED,
              DELTA + "commands.",
              """
        AlterTableAddColumnsDeltaCommand AlterTableChangeColumnDeltaCommand AlterTableDropColumnsDeltaCommand
        AlterTableReplaceColumnsDeltaCommand AlterTableSetLocationDeltaCommand CloneTableCommand
        ConvertToDeltaCommand DeltaInsertReplaceOnOrUsingCommand RestoreTableCommand WriteIntoDelta""");

  private DeltaCommandTable() {}
}
