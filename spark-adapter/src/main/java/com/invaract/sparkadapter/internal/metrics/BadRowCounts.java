package com.invaract.sparkadapter.internal.metrics;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.verification.notification.WriteEvent.RuntimeViolation;
import java.io.Serializable;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.jspecify.annotations.Nullable;

/** Carries the counts of bad rows from a plan to its WRITE event. */
public final class BadRowCounts implements Serializable {
  private static final long serialVersionUID = 1;
  private static final TreeNodeTag<BadRowCounts> TAG = new TreeNodeTag<>("invaract.badRows");

  // Spark may serialize a plan, with its tags, into a task.
  private final transient Supplier<List<RuntimeViolation>> counts;
  private final @Nullable Long quarantined;

  private BadRowCounts(Supplier<List<RuntimeViolation>> counts, @Nullable Long quarantined) {
    this.quarantined = quarantined;
    this.counts = counts;
  }

  /**
   * Attaches counts that a listener's thread reads once the write has succeeded.
   *
   * @param plan the root that a normalization rule returns: a command, or a stream's batch
   * @param quarantined null unless the write could have diverted rows
   */
  public static void attach(
      LogicalPlan plan, Supplier<List<RuntimeViolation>> counts, @Nullable Long quarantined) {
    plan.setTagValue(TAG, new BadRowCounts(counts, quarantined));
  }

  static @Nullable BadRowCounts of(LogicalPlan plan) {
    return Scala.orNull(plan.getTagValue(TAG));
  }

  @Nullable Long quarantined() {
    return quarantined;
  }

  List<RuntimeViolation> read() {
    return counts.get().stream().filter(broken -> broken.rowCount() > 0).toList();
  }
}
