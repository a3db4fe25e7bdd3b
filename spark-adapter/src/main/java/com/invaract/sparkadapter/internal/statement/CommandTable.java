package com.invaract.sparkadapter.internal.statement;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Every command that is known, by its exact class. A subclass may do anything, so it is unknown.
 */
public final class CommandTable {
  /** How a command is treated. */
  public enum Kind {
    HARMLESS,
    /** Rewrites a table's files and not its rows, through nested writes that are its own. */
    MAINTENANCE,
    /** Its effect depends on its arguments. */
    INSPECTED,
    /** Its effect on a catalog depends on its arguments, and it runs no commands of its own. */
    DEFINITION,
    REFUSED
  }

  private static final String LOGICAL = "org.apache.spark.sql.catalyst.plans.logical.";
  private static final String COMMAND = "org.apache.spark.sql.execution.command.";
  private static final String SOURCES = "org.apache.spark.sql.execution.datasources.";
  private static final String DELTA = "org.apache.spark.sql.delta.";
  private static final Map<String, Kind> KINDS = new HashMap<>();

  static {
    spark();
    spark4();
    delta();
    iceberg();
  }

  private CommandTable() {}

  /** Empty for a command that is not known. */
  public static Optional<Kind> kindOf(Class<?> command) {
    return Optional.ofNullable(KINDS.get(command.getName()));
  }

  private static void spark() {
    add(
        Kind.HARMLESS,
        LOGICAL,
        """
        AlterViewAs AnalyzeColumn AnalyzeTable AnalyzeTables CacheTable CacheTableAsSelect CommentOnNamespace
        CommentOnTable CreateFunction CreateIndex CreateNamespace CreateView DescribeColumn DescribeFunction
        DescribeNamespace DescribeRelation DropFunction DropIndex DropView NoopCommand RecoverPartitions
        RefreshFunction RefreshTable RepairTable SetCatalogAndNamespace SetNamespaceLocation
        SetNamespaceProperties SetViewProperties ShowColumns ShowCreateTable ShowFunctions ShowNamespaces
        ShowPartitions ShowTableExtended ShowTableProperties ShowTables ShowViews UncacheTable
        UnsetViewProperties""");
    add(
        Kind.HARMLESS,
        COMMAND,
        """
        AddArchivesCommand AddFilesCommand AddJarsCommand AlterDatabasePropertiesCommand
        AlterDatabaseSetLocationCommand AlterTableChangeColumnCommand AnalyzeColumnCommand
        AnalyzePartitionCommand AnalyzeTableCommand AnalyzeTablesCommand ClearCacheCommand$
        CreateDatabaseCommand CreateFunctionCommand DescribeColumnCommand DescribeDatabaseCommand
        DescribeFunctionCommand DescribeQueryCommand DescribeTableCommand DropFunctionCommand
        DropTempViewCommand ExplainCommand ListArchivesCommand ListFilesCommand ListJarsCommand
        RefreshFunctionCommand RefreshTableCommand RepairTableCommand ResetCommand SetCatalogCommand
        SetCommand SetNamespaceCommand ShowCatalogsCommand ShowColumnsCommand ShowCreateTableAsSerdeCommand
        ShowCreateTableCommand ShowCurrentNamespaceCommand ShowFunctionsCommand ShowPartitionsCommand
        ShowTablePropertiesCommand ShowTablesCommand ShowViewsCommand StreamingExplainCommand""");
    add(Kind.HARMLESS, SOURCES, "CreateTempViewUsing RefreshResource");
    add(Kind.DEFINITION, LOGICAL, "AddPartitions CreateTable UnsetTableProperties");
    add(
        Kind.DEFINITION,
        COMMAND,
        """
        AlterTableSetPropertiesCommand AlterTableUnsetPropertiesCommand AlterViewAsCommand
        CreateDataSourceTableCommand CreateTableCommand CreateTableLikeCommand CreateViewCommand""");
    add(
        Kind.INSPECTED,
        LOGICAL,
        """
        AddColumns AlterColumn AppendData CreateTableAsSelect DeleteFromTable DropColumns DropNamespace
        DropPartitions DropTable MergeIntoTable OverwriteByExpression OverwritePartitionsDynamic RenameColumn
        RenamePartitions RenameTable ReplaceColumns ReplaceData ReplaceTable ReplaceTableAsSelect
        SetTableLocation SetTableProperties TruncatePartition TruncateTable UpdateTable WriteDelta""");
    add(
        Kind.INSPECTED,
        COMMAND,
        """
        AlterTableAddColumnsCommand AlterTableAddPartitionCommand AlterTableDropPartitionCommand
        AlterTableRenameCommand AlterTableRenamePartitionCommand AlterTableSerDePropertiesCommand
        AlterTableSetLocationCommand CreateDataSourceTableAsSelectCommand DropDatabaseCommand DropTableCommand
        InsertIntoDataSourceDirCommand LoadDataCommand TruncateTableCommand""");
    add(
        Kind.INSPECTED,
        SOURCES,
        "InsertIntoDataSourceCommand InsertIntoHadoopFsRelationCommand SaveIntoDataSourceCommand");
    add(
        Kind.INSPECTED,
        "org.apache.spark.sql.hive.execution.",
        "CreateHiveTableAsSelectCommand InsertIntoHiveDirCommand InsertIntoHiveTable");
    // Analysis turns these into other commands, or Spark refuses them itself.
    add(Kind.REFUSED, LOGICAL, "DeleteFromTableWithFilters LoadData SetTableSerDeProperties");
    add(Kind.REFUSED, COMMAND, "ExternalCommandExecutor");
  }

  private static void spark4() {
    add(
        Kind.HARMLESS,
        LOGICAL,
        """
        AlterTableClusterBy AlterTableCollation AlterViewSchemaBinding CreateUserDefinedFunction
        CreateVariable DropVariable SetVariable ShowTablePartition ShowTablesExtended""");
    add(
        Kind.HARMLESS,
        COMMAND,
        """
        CreateSQLFunctionCommand DescribeRelationJsonCommand UnsetNamespacePropertiesCommand""");
    add(Kind.DEFINITION, COMMAND, "AlterViewSchemaBindingCommand");
    add(Kind.INSPECTED, LOGICAL, "AlterColumns");
    // A script is run, one checked statement at a time, before its own plan is analyzed.
    add(Kind.REFUSED, LOGICAL, "CompoundBody");
  }

  private static void delta() {
    add(
        Kind.HARMLESS,
        LOGICAL,
        "AlterColumnSyncIdentity AlterTableAddConstraint AlterTableDropConstraint");
    add(
        Kind.HARMLESS,
        DELTA,
        """
        commands.AlterTableAddConstraintDeltaCommand commands.AlterTableClusterByDeltaCommand
        commands.AlterTableDropConstraintDeltaCommand commands.AlterTableSetPropertiesDeltaCommand
        commands.AlterTableUnsetPropertiesDeltaCommand commands.DeltaGenerateCommand
        commands.DescribeDeltaDetailCommand commands.DescribeDeltaHistoryCommand
        commands.ShowDeltaTableColumnsCommand skipping.clustering.temp.AlterTableClusterBy""");
    add(Kind.MAINTENANCE, LOGICAL, "AlterTableDropFeature");
    add(Kind.INSPECTED, "io.delta.tables.execution.", "VacuumTableCommand");
    add(
        Kind.MAINTENANCE,
        DELTA + "commands.",
        """
        AlterTableDropFeatureDeltaCommand DeltaReorgTable DeltaReorgTableCommand OptimizeTableCommand
        backfill.RowTrackingBackfillCommand""");
    add(
        Kind.INSPECTED,
        DELTA,
        """
        DeltaDynamicPartitionOverwriteCommand commands.CreateDeltaTableCommand commands.DeleteCommand
        commands.MergeIntoCommand commands.UpdateCommand""");
    add(Kind.REFUSED, LOGICAL, "DeltaMergeInto");
    add(
        Kind.REFUSED,
        DELTA + "commands.",
        """
        AlterTableAddColumnsDeltaCommand AlterTableChangeColumnDeltaCommand AlterTableDropColumnsDeltaCommand
        AlterTableReplaceColumnsDeltaCommand AlterTableSetLocationDeltaCommand CloneTableCommand
        ConvertToDeltaCommand RestoreTableCommand WriteIntoDelta""");
  }

  private static void iceberg() {
    add(
        Kind.HARMLESS,
        LOGICAL,
        """
        CreateOrReplaceTag DropBranch DropIdentifierFields DropTag SetIdentifierFields
        SetWriteDistributionAndOrdering views.ShowIcebergViews""");
    add(Kind.DEFINITION, LOGICAL, "views.CreateIcebergView views.DropIcebergView");
    add(
        Kind.INSPECTED,
        LOGICAL,
        "AddPartitionField Call CreateOrReplaceBranch DropPartitionField ReplacePartitionField");
  }

  private static void add(Kind kind, String prefix, String names) {
    names
        .lines()
        .flatMap(line -> Arrays.stream(line.split(" ")))
        .forEach(name -> KINDS.put(prefix + name, kind));
  }
}
