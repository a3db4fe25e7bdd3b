package com.invaract.sparkadapter.internal.guard;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.shim.StreamShim;
import java.util.List;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.SparkStrategy;

/** Plans {@link GuardedRows} and {@link KeptRows}. */
public final class GuardStrategy extends SparkStrategy {
  @Override
  public scala.collection.immutable.List<SparkPlan> apply(LogicalPlan plan) {
    if (plan instanceof KeptRows kept) {
      return Scala.seq(
          List.of(new KeptRowsExec(kept.store(), kept.output(), kept.outputOrdering())));
    }
    if (!(plan instanceof GuardedRows rows)) {
      return Scala.seq(List.of());
    }
    SparkPlan checked = new FilterExec(rows.guards(), planLater(rows.query()));
    HeldBatches batches = rows.held().orElse(null);
    if (batches == null) {
      return Scala.seq(List.of(checked));
    }
    if (StreamShim.isRealTime(rows)) {
      // Spark sends each row at once in this mode, and allows only its own operators.
      batches.requireNoTolerance();
      return Scala.seq(List.of(checked));
    }
    return Scala.seq(List.of(new HeldBatchExec(checked, batches)));
  }
}
