package com.invaract.sparkadapter.internal.statement;

import com.invaract.sparkadapter.internal.Scala;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.command.CreateDataSourceTableAsSelectCommand;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;

/** How Hadoop publishes the files of a write. */
public final class FileCommitter {
  private static final String VERSION = "mapreduce.fileoutputcommitter.algorithm.version";

  private FileCommitter() {}

  /** By the command's own options, where it has any, and else by the session's. */
  public static boolean commitsAtTheEnd(LogicalPlan command, SparkSession session) {
    if (command instanceof InsertIntoHadoopFsRelationCommand insert) {
      return commitsAtTheEnd(insert.options(), session);
    }
    return commitsAtTheEnd(
        command instanceof CreateDataSourceTableAsSelectCommand create
            ? create.table().storage().properties()
            : Scala.emptyMap(),
        session);
  }

  /** Under version 2 of Hadoop's algorithm, each task publishes its own files. */
  public static boolean commitsAtTheEnd(
      scala.collection.immutable.Map<String, String> options, SparkSession session) {
    return "1".equals(session.sessionState().newHadoopConfWithOptions(options).getTrimmed(VERSION));
  }
}
