package com.invaract.sparkadapter.internal.guard;

import com.invaract.sparkadapter.internal.Scala;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Finds the tally of a guarded plan, wherever Spark's rewrites have put its guards. */
final class TallyLookup {
  private TallyLookup() {}

  static Optional<BadRowTally> in(LogicalPlan plan) {
    Deque<Object> pending = new ArrayDeque<>(List.of(plan));
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    while (!pending.isEmpty()) {
      Object part = pending.removeFirst();
      if (part instanceof GuardExpression guard
          && guard.reaction() instanceof BadRowCounter counter) {
        return Optional.of(counter.tally());
      }
      if (part instanceof Expression expression) {
        pending.addAll(Scala.list(expression.children()));
      } else if (part instanceof LogicalPlan node && seen.add(node)) {
        pending.addAll(Scala.list(node.expressions()));
        // A command may keep its query in a field that is no child.
        Scala.list(node.children()).forEach(pending::add);
        IntStream.range(0, node.productArity())
            .mapToObj(node::productElement)
            .filter(GuardedRows.class::isInstance)
            .forEach(pending::add);
      }
    }
    return Optional.empty();
  }
}
