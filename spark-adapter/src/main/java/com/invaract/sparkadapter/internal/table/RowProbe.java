package com.invaract.sparkadapter.internal.table;

import com.invaract.sparkadapter.internal.Scala;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.AnalysisHelper$;
import org.apache.spark.sql.catalyst.plans.logical.Limit$;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.types.DataTypes;

/** Tells whether a table has rows, by reading at most one. */
public final class RowProbe {
  private RowProbe() {}

  public static boolean findsRow(LogicalPlan table, SparkSession session) {
    LogicalPlan first =
        (LogicalPlan)
            Limit$.MODULE$.apply(
                Literal.create(1, DataTypes.IntegerType), new Project(Scala.seq(List.of()), table));
    // The caller is a rule of the analyzer, inside which Spark's test mode forbids optimizing.
    return AnalysisHelper$.MODULE$.allowInvokingTransformsInAnalyzer(
        () ->
            session
                    .sessionState()
                    .executePlan(first, CommandExecutionMode.SKIP())
                    .executedPlan()
                    .executeCollect()
                    .length
                > 0);
  }
}
