package com.invaract.sparkadapter.internal.connector.hudi;

import static com.invaract.sparkadapter.internal.statement.CommandTable.LOGICAL;

import com.invaract.sparkadapter.internal.statement.CommandTable;
import com.invaract.sparkadapter.internal.statement.CommandTable.Kind;
import java.util.regex.Pattern;

/** Hudi's commands and procedures. */
final class HudiCommandTable {
  static final String COMMANDS = "org.apache.spark.sql.hudi.command.";

  /** Hudi itself refuses to change a column's type, and to add a partition at another location. */
  static final CommandTable TABLE =
      CommandTable.EMPTY
          .with(
              Kind.HARMLESS,
              LOGICAL,
              "CompactionShowOnPath CompactionShowOnTable RefreshIndex ShowIndexes")
          .with(
              Kind.HARMLESS,
              COMMANDS,
              """
        AlterHoodieTableAddPartitionCommand AlterHoodieTableChangeColumnCommand
        CompactionShowHoodiePathCommand CompactionShowHoodieTableCommand RefreshIndexCommand
        RepairHoodieTableCommand ShowHoodieCreateTableCommand ShowHoodieTablePartitionsCommand
        ShowIndexesCommand""")
          .with(Kind.MAINTENANCE, LOGICAL, "CompactionPath CompactionTable")
          .with(
              Kind.MAINTENANCE,
              COMMANDS,
              "CompactionHoodiePathCommand CompactionHoodieTableCommand CreateIndexCommand DropIndexCommand")
          .with(
              Kind.INSPECTED,
              COMMANDS,
              """
        AlterHoodieTableDropPartitionCommand CallProcedureHoodieCommand CreateHoodieTableAsSelectCommand
        DeleteHoodieTableCommand InsertIntoHoodieTableCommand MergeIntoHoodieTableCommand
        TruncateHoodieTableCommand UpdateHoodieTableCommand""")
          .with(
              Kind.DEFINITION,
              COMMANDS,
              """
        AlterHoodieTableAddColumnsCommand AlterHoodieTableRenameCommand AlterTableCommand
        CreateHoodieTableCommand CreateHoodieTableLikeCommand DropHoodieTableCommand""")
          .with(Kind.REFUSED, LOGICAL, "CallCommand");

  private static final Pattern KEEPS_ROWS =
      Pattern.compile(
          Pattern.quote(COMMANDS + "procedures.")
              + "((Show|Stats|Validate)\\w+|Help|CommitsCompare|CopyToTempView|ArchiveCommits"
              + "|Run(Clean|Clustering|Compaction|RollbackInflightTableService)"
              + "|(Create|Delete)Savepoint|(Create|Init|Delete)MetadataTable|(Up|Down)gradeTable)"
              + "Procedure");

  private HudiCommandTable() {}

  /** Whether a procedure only looks, or is maintenance that keeps a table's current rows. */
  static boolean keepsRows(Object procedure) {
    return KEEPS_ROWS.matcher(procedure.getClass().getName()).matches();
  }
}
