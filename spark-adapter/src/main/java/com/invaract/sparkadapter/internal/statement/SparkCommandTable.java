package com.invaract.sparkadapter.internal.statement;

import static com.invaract.sparkadapter.internal.statement.CommandTable.LOGICAL;

import com.invaract.sparkadapter.internal.statement.CommandTable.Kind;

/** Spark's own commands, of every version. */
public final class SparkCommandTable {
  private static final String COMMAND = "org.apache.spark.sql.execution.command.";
  private static final String SOURCES = "org.apache.spark.sql.execution.datasources.";

  public static final CommandTable TABLE =
      CommandTable.EMPTY
          .with(
              Kind.HARMLESS,
              LOGICAL,
              """
        AnalyzeColumn AnalyzeTable AnalyzeTables CacheTable CacheTableAsSelect CommentOnNamespace
        CommentOnTable CreateFunction CreateIndex CreateNamespace DescribeColumn DescribeFunction
        DescribeNamespace DescribeRelation DropFunction DropIndex NoopCommand RecoverPartitions
        RefreshFunction RefreshTable RepairTable SetCatalogAndNamespace SetNamespaceLocation
        SetNamespaceProperties ShowColumns ShowCreateTable ShowFunctions ShowNamespaces
        ShowPartitions ShowTableExtended ShowTableProperties ShowTables ShowViews UncacheTable""")
          .with(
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
        ShowTablePropertiesCommand ShowTablesCommand ShowViewsCommand StreamingExplainCommand""")
          .with(Kind.HARMLESS, SOURCES, "CreateTempViewUsing RefreshResource")
          .with(
              Kind.DEFINITION,
              LOGICAL,
              """
        AddPartitions AlterViewAs CreateTable CreateView DropView SetViewProperties UnsetTableProperties
        UnsetViewProperties""")
          .with(
              Kind.DEFINITION,
              COMMAND,
              """
        AlterTableSetPropertiesCommand AlterTableUnsetPropertiesCommand AlterViewAsCommand
        CreateDataSourceTableCommand CreateTableCommand CreateTableLikeCommand CreateViewCommand""")
          .with(
              Kind.INSPECTED,
              LOGICAL,
              """
        AddColumns AlterColumn AppendData CreateTableAsSelect DeleteFromTable DropColumns DropNamespace
        DropPartitions DropTable MergeIntoTable OverwriteByExpression OverwritePartitionsDynamic RenameColumn
        RenamePartitions RenameTable ReplaceColumns ReplaceData ReplaceTable ReplaceTableAsSelect
        SetTableLocation SetTableProperties TruncatePartition TruncateTable UpdateTable WriteDelta""")
          .with(
              Kind.INSPECTED,
              COMMAND,
              """
        AlterTableAddColumnsCommand AlterTableAddPartitionCommand AlterTableDropPartitionCommand
        AlterTableRenameCommand AlterTableRenamePartitionCommand AlterTableSerDePropertiesCommand
        AlterTableSetLocationCommand CreateDataSourceTableAsSelectCommand DropDatabaseCommand DropTableCommand
        InsertIntoDataSourceDirCommand LoadDataCommand TruncateTableCommand""")
          .with(
              Kind.INSPECTED,
              SOURCES,
              "InsertIntoDataSourceCommand InsertIntoHadoopFsRelationCommand SaveIntoDataSourceCommand")
          // Analysis turns these into other commands, or Spark refuses them itself.
          .with(
              Kind.REFUSED, LOGICAL, "DeleteFromTableWithFilters LoadData SetTableSerDeProperties")
          .with(Kind.REFUSED, COMMAND, "ExternalCommandExecutor")
          // Since Spark 4.
          .with(
              Kind.HARMLESS,
              LOGICAL,
              """
        AlterTableClusterBy AlterTableCollation CreateUserDefinedFunction
        CreateVariable DropVariable SetVariable ShowTablePartition ShowTablesExtended""")
          .with(
              Kind.HARMLESS,
              COMMAND,
              """
        CreateSQLFunctionCommand DescribeRelationJsonCommand UnsetNamespacePropertiesCommand""")
          .with(Kind.DEFINITION, LOGICAL, "AlterViewSchemaBinding")
          .with(Kind.DEFINITION, COMMAND, "AlterViewSchemaBindingCommand")
          .with(Kind.INSPECTED, LOGICAL, "AlterColumns")
          // A script is run, one checked statement at a time, before its own plan is analyzed.
          .with(Kind.REFUSED, LOGICAL, "CompoundBody")
          // Since Spark 4.1.
          .with(Kind.HARMLESS, LOGICAL, "AddCheckConstraint AddConstraint DropConstraint")
          .with(
              Kind.HARMLESS,
              COMMAND,
              """
        DescribeProcedureCommand SetNamespaceCollationCommand ShowNamespacesCommand ShowProceduresCommand""")
          // It only plans the write of saveAsTable, which is checked then.
          .with(Kind.HARMLESS, COMMAND, "SaveAsV1TableCommand")
          // These define a pipeline, which only parses them. Spark refuses to run them.
          .with(
              Kind.REFUSED,
              LOGICAL,
              """
        CreateFlowCommand CreateMaterializedViewAsSelect CreateStreamingTable CreateStreamingTableAsSelect
        CreateStreamingTableAutoCdc""")
          // Since Spark 4.2 and 4.3.
          .with(
              Kind.HARMLESS,
              LOGICAL,
              "CloseCursor DeclareCursor DescribeTablePartition FetchCursor OpenCursor")
          .with(
              Kind.HARMLESS,
              COMMAND,
              """
        AlterTableChangeColumnCommentsCommand SetPathCommand ShowCollationsCommand ShowPartitionsJsonCommand
        ShowTablesJsonCommand""")
          .with(Kind.DEFINITION, LOGICAL, "CreateTableLike")
          .with(Kind.DEFINITION, COMMAND, "CreateMetricViewCommand")
          .with(Kind.INSPECTED, LOGICAL, "InsertOnlyMerge")
          .with(Kind.DEFINITION, "org.apache.spark.sql.metricview.logical.", "CreateMetricView");

  private SparkCommandTable() {}
}
