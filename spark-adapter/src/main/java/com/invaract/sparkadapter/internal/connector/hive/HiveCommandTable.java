package com.invaract.sparkadapter.internal.connector.hive;

import com.invaract.sparkadapter.internal.statement.CommandTable;
import com.invaract.sparkadapter.internal.statement.CommandTable.Kind;

/** The commands of Spark's Hive module. */
public final class HiveCommandTable {

  public static final CommandTable TABLE =
      CommandTable.EMPTY.with(
          Kind.INSPECTED,
          "org.apache.spark.sql.hive.execution.",
          "CreateHiveTableAsSelectCommand InsertIntoHiveDirCommand InsertIntoHiveTable");

  private HiveCommandTable() {}
}
