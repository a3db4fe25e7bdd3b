package com.invaract.sparkadapter.internal.plan;

import com.invaract.verification.spi.plan.Slot;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Tells the translator which nodes stand for data. */
@FunctionalInterface
public interface LeafResolver {
  /**
   * Asked about every node, from the root down. Empty means that the node is an ordinary operator,
   * or makes its own rows, as a range or inline values do.
   */
  Optional<Leaf> resolve(LogicalPlan node);

  /** Whether a node of stored data gives only rows that its dataset has now, and none twice. */
  default boolean readsSnapshot(LogicalPlan node) {
    return true;
  }

  /** Whether the query would take a time that it asks the clock for from Spark's cache. */
  default boolean readsCachedClock(LogicalPlan query) {
    return false;
  }

  /** The columns whose value the session variable of this name may hold. */
  default List<Slot> variable(String name) {
    return List.of();
  }
}
