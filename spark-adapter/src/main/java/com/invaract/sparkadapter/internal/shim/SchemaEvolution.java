package com.invaract.sparkadapter.internal.shim;

import org.apache.spark.sql.catalyst.plans.logical.InsertIntoStatement;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.MergeIntoTable;
import org.apache.spark.sql.catalyst.plans.logical.V2WriteCommand;

/**
 * {@code WITH SCHEMA EVOLUTION}, for which Spark's analyzer alters a DataSource V2 table: on a
 * MERGE since Spark 4.1, and on an insert since 4.2.
 */
public final class SchemaEvolution {
  private static final boolean ON_MERGE = SparkVersionCheck.isAtLeast("4.1");
  private static final boolean ON_INSERT = SparkVersionCheck.isAtLeast("4.2");

  private SchemaEvolution() {}

  public static boolean isAskedFor(LogicalPlan statement) {
    boolean mayAsk =
        statement instanceof MergeIntoTable
            ? ON_MERGE
            : ON_INSERT
                && (statement instanceof V2WriteCommand
                    || statement instanceof InsertIntoStatement);
    return mayAsk && Accessors.get(statement, Boolean.class, "withSchemaEvolution");
  }

  /** Whether the analyzer is about to alter the statement's table. */
  public static boolean isPending(LogicalPlan statement) {
    if (!isAskedFor(statement) || statement instanceof InsertIntoStatement) {
      return false;
    }
    return ON_INSERT
        ? Accessors.get(statement, Boolean.class, "pendingSchemaChanges", "nonEmpty")
        : Accessors.get(statement, Boolean.class, "needSchemaEvolution");
  }
}
