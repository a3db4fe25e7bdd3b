package com.invaract.sparkadapter.internal.guard;

import com.invaract.sparkadapter.internal.Scala;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.InMemoryFileIndex;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.orc.OrcFileFormat;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;

/** Tells a query that costs little to run again, and that gives the same rows when it does. */
final class BareScan {
  private BareScan() {}

  /**
   * True for columns of Parquet or ORC files that are listed already. A table or a database may
   * change between two reads, and a text format parses other rows when it reads fewer columns.
   */
  static boolean is(LogicalPlan query) {
    LogicalPlan node = query;
    while (node instanceof SubqueryAlias
        || (node instanceof Project project
            && Scala.list(project.projectList()).stream()
                .allMatch(column -> isPlain((Expression) column)))) {
      node = node.children().head();
    }
    return node instanceof LogicalRelation relation
        && relation.relation() instanceof HadoopFsRelation files
        && files.location() instanceof InMemoryFileIndex
        && (files.fileFormat() instanceof ParquetFileFormat
            || files.fileFormat() instanceof OrcFileFormat);
  }

  private static boolean isPlain(Expression value) {
    return (value instanceof Alias || value instanceof Cast)
        ? isPlain(value.children().head())
        : value instanceof Attribute || value instanceof Literal;
  }
}
