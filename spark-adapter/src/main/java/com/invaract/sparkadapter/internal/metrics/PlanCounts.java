package com.invaract.sparkadapter.internal.metrics;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.statement.WriteCounts;
import org.apache.spark.sql.execution.InputAdapter;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.command.DataWritingCommandExec;
import org.apache.spark.sql.execution.datasources.v2.V2TableWriteExec;
import org.jspecify.annotations.Nullable;

/** What Spark's own writers have counted on a plan that has run. */
final class PlanCounts {
  private PlanCounts() {}

  static SparkPlan unwrapped(SparkPlan plan) {
    if (plan instanceof AdaptiveSparkPlanExec adaptive) {
      return unwrapped(adaptive.executedPlan());
    }
    // Since Spark 4.3 the union of a multi-insert is a stage of generated code.
    if (plan instanceof WholeStageCodegenExec || plan instanceof InputAdapter) {
      return unwrapped(plan.children().head());
    }
    return plan instanceof QueryStageExec stage ? unwrapped(stage.plan()) : plan;
  }

  static WriteCounts of(SparkPlan executed) {
    SparkPlan plan = unwrapped(executed);
    if (plan instanceof DataWritingCommandExec) {
      return WriteCounts.counts(
          metric(plan, "numOutputRows"), metric(plan, "numOutputBytes"), metric(plan, "numFiles"));
    }
    if (plan instanceof V2TableWriteExec write && write.commitProgress().isDefined()) {
      return WriteCounts.counts(write.commitProgress().get().numOutputRows(), null, null);
    }
    return WriteCounts.UNKNOWN;
  }

  private static @Nullable Long metric(SparkPlan plan, String name) {
    return Scala.optional(plan.metrics().get(name)).map(metric -> metric.value()).orElse(null);
  }
}
