package com.invaract.sparkadapter.internal.provenance;

import static java.util.Objects.requireNonNull;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.verification.spi.facts.Sources;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationDef;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationRef;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.WithCTE;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.jspecify.annotations.Nullable;

/**
 * One walk over plans, their subqueries and the CTEs that they use, which gathers what they read.
 */
final class SourceWalk {
  private final Function<LogicalPlan, @Nullable Sources> knownSources;
  private final Map<Long, LogicalPlan> ctes = new HashMap<>();
  private final Set<LogicalPlan> visited = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Deque<LogicalPlan> pending = new ArrayDeque<>();
  private final GeneratedAliases aliases = new GeneratedAliases();
  private final List<Sources> found = new ArrayList<>();

  /** The function gives null for a node that the walk must look into. */
  SourceWalk(Function<LogicalPlan, @Nullable Sources> knownSources) {
    this.knownSources = knownSources;
  }

  Sources over(List<LogicalPlan> plans, List<CTERelationDef> outerCtes) {
    define(outerCtes);
    pending.addAll(plans);
    while (!pending.isEmpty()) {
      visit(pending.removeFirst());
    }
    Sources all = Sources.union(found);
    return new Sources(all.reads(), all.opaque(), aliases.names(all.privateNames()));
  }

  private void visit(LogicalPlan node) {
    boolean hasSubqueries =
        node.containsPattern(TreePattern.PLAN_EXPRESSION()) && node.subqueries().nonEmpty();
    // A plan can share nodes. Visiting each fork and each CTE once keeps the paths from
    // multiplying.
    boolean forks = hasSubqueries || node.children().size() > 1;
    if ((forks || node instanceof CTERelationDef) && !visited.add(node)) {
      return;
    }
    aliases.visit(node);
    Sources known = knownSources.apply(node);
    if (known != null) {
      found.add(known);
    } else if (node instanceof WithCTE with) {
      define(Scala.list(with.cteDefs()));
      pending.add(with.plan());
    } else if (node instanceof CTERelationRef reference) {
      pending.add(requireNonNull(ctes.get(reference.cteId()), "a CTE without its definition"));
    } else {
      enqueueAll(node.children());
      if (hasSubqueries) {
        enqueueAll(node.subqueries());
      }
    }
  }

  private void define(List<CTERelationDef> definitions) {
    for (CTERelationDef definition : definitions) {
      ctes.put(definition.id(), definition);
    }
  }

  private void enqueueAll(scala.collection.Iterable<LogicalPlan> nodes) {
    for (var each = nodes.iterator(); each.hasNext(); ) {
      pending.add(each.next());
    }
  }
}
