package com.invaract.verification.internal.fingerprint;

import static java.util.Objects.requireNonNull;

import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Slot;
import com.invaract.verification.spi.plan.Step;
import com.invaract.verification.spi.plan.TextConversion;
import com.invaract.verification.spi.plan.WritePlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Hashes a plan. A column that is only passed on keeps its hash, and a step that only computes
 * columns keeps that of its rows, so aliases, views and checkpoints leave no trace.
 */
final class PlanHashes {
  /** Caps the count of reads, which shared nodes can make exponentially large. */
  static final int MOST_READS = 1000;

  private final Hasher hasher;
  private final Function<Rel, List<String>> locations;
  private final Map<Rel, NodeHashes> nodes = new HashMap<>();
  private boolean sawNonDeterministic;

  PlanHashes(WritePlan logic, Hasher hasher, Function<Rel, List<String>> locations) {
    this.hasher = hasher;
    this.locations = locations;
    List<Rel> order = logic.inOrder();
    order.forEach(rel -> nodes.put(rel, new NodeHashes(rel)));
    useAll(logic.rows());
    for (int i = order.size() - 1; i >= 0; i--) {
      markUsed(of(order.get(i)));
    }
    for (Rel rel : order) {
      NodeHashes node = of(rel);
      countReads(node);
      node.rows = rows(node);
      for (int i = node.used.nextSetBit(0); i >= 0; i = node.used.nextSetBit(i + 1)) {
        sawNonDeterministic = false;
        node.columns[i] = column(node, i);
        node.nonDeterministic.set(i, sawNonDeterministic);
      }
    }
  }

  NodeHashes of(Rel rel) {
    return requireNonNull(nodes.get(rel));
  }

  private void markUsed(NodeHashes node) {
    Rel rel = node.rel;
    Step step = rel.step();
    if (step instanceof Step.Union) {
      rel.inputs().forEach(input -> of(input).used.or(node.used));
    } else if (takesWholeRows(step)) {
      rel.inputs().forEach(this::useAll);
    }
    steering(step).forEach(key -> use(rel, key));
    for (int i = node.used.nextSetBit(0); i >= 0; i = node.used.nextSetBit(i + 1)) {
      for (Expr definition : new Slot(rel, i).definitions()) {
        use(rel, definition);
      }
    }
  }

  private void useAll(Rel rel) {
    of(rel).used.set(0, rel.width());
  }

  private void use(Rel rel, Expr expression) {
    if (expression instanceof Expr.Column column) {
      Slot slot = rel.operand(column.index());
      of(slot.rel()).used.set(slot.index());
    } else if (expression instanceof Expr.Outer outer) {
      of(outer.slot().rel()).used.set(outer.slot().index());
    } else if (expression instanceof Expr.Subquery subquery) {
      // Its filters may refer to columns of this row, whether or not its own are used.
      if (subquery.use() != Expr.Use.EXISTS) {
        useAll(subquery.plan());
      }
    } else {
      expression.children().forEach(child -> use(rel, child));
    }
  }

  private static boolean takesWholeRows(Step step) {
    return step instanceof Step.Intersect
        || step instanceof Step.Except
        || step instanceof Step.Opaque;
  }

  /** The expressions that decide which rows a step gives. */
  private static List<Expr> steering(Step step) {
    if (step instanceof Step.Aggregate aggregate) {
      return aggregate.keys();
    }
    if (!(step instanceof Step.Project project)) {
      return step instanceof Step.Expand ? List.of() : step.expressions();
    }
    List<Expr> generators = new ArrayList<>(0);
    for (Expr value : project.values()) {
      Expr made =
          value instanceof Expr.Call field && field.op() == Op.FIELD ? field.argument(0) : value;
      if (made instanceof Expr.Call call && call.is(CallProperty.GENERATES)) {
        generators.add(made);
      }
    }
    return generators;
  }

  private void countReads(NodeHashes node) {
    Rel rel = node.rel;
    if (rel.inputs().size() == 1 && rel.subqueries().isEmpty()) {
      node.reads = of(rel.input()).reads;
      return;
    }
    Map<String, Integer> reads = new LinkedHashMap<>();
    locations.apply(rel).forEach(location -> reads.put(location, 1));
    for (Rel input : rel.inputs()) {
      if (rel.step() instanceof Step.Join) {
        of(input).reads.keySet().forEach(key -> node.repeats += reads.getOrDefault(key, 0));
      }
      addReads(input, reads);
    }
    rel.subqueries().forEach(subquery -> addReads(subquery, reads));
    node.reads = reads;
  }

  private void addReads(Rel from, Map<String, Integer> reads) {
    of(from).reads.forEach((key, n) -> reads.merge(key, n, (a, b) -> Math.min(a + b, MOST_READS)));
  }

  private byte[] rows(NodeHashes node) {
    Rel rel = node.rel;
    Step step = rel.step();
    List<Expr> keys = steering(step);
    if (step instanceof Step.Project && keys.isEmpty()) {
      return of(rel.input()).rows;
    }
    int start = hasher.begin();
    hasher.add(label(step));
    locations.apply(rel).forEach(hasher::add);
    for (Rel input : rel.inputs()) {
      hasher.add(of(input).rows);
      for (int i = 0; takesWholeRows(step) && i < input.width(); i++) {
        hasher.add(of(input).columns[i]);
      }
    }
    keys.forEach(key -> add(node, key));
    return hasher.end(start);
  }

  private static String label(Step step) {
    if (step instanceof Step.Join join) {
      return join.kind().name();
    }
    if (step instanceof Step.Subset subset) {
      return subset.name();
    }
    if (step instanceof Step.Expand expand) {
      return "Expand " + expand.rows().size();
    }
    boolean all =
        (step instanceof Step.Intersect intersect && intersect.keepsDuplicates())
            || (step instanceof Step.Except except && except.keepsDuplicates());
    return step.getClass().getSimpleName() + (all ? " all" : "");
  }

  private byte[] column(NodeHashes node, int index) {
    Rel rel = node.rel;
    List<Expr> definitions = new Slot(rel, index).definitions();
    if (definitions.size() == 1) {
      // A file writer's conversion of scratch data is not part of the job's logic.
      definitions = List.of(TextConversion.removedFrom(definitions.get(0)));
    }
    if (definitions.size() == 1 && definitions.get(0) instanceof Expr.Column column) {
      return operand(node, column.index());
    }
    int start = hasher.begin();
    if (rel.step() instanceof Step.Union || rel.step() instanceof Step.Intersect) {
      hasher.add("either");
      rel.inputs().forEach(input -> hasher.add(read(new Slot(input, index))));
    } else if (definitions.isEmpty()) {
      hasher.add(node.rows);
      hasher.add(CaseSensitivity.IGNORE_CASE.key(rel.columns().get(index).name()));
    }
    definitions.forEach(definition -> add(node, definition));
    return hasher.end(start);
  }

  /** Where a join reads one dataset on both sides, the right side's columns are told apart. */
  private byte[] operand(NodeHashes node, int index) {
    byte[] hash = read(node.rel.operand(index));
    boolean again = node.repeats > 0 && index >= node.rel.input().width();
    return again ? hasher.of("again " + node.repeats, hash) : hash;
  }

  private byte[] read(Slot slot) {
    NodeHashes node = of(slot.rel());
    sawNonDeterministic |= node.nonDeterministic.get(slot.index());
    return node.columns[slot.index()];
  }

  private void add(NodeHashes node, Expr expression) {
    if (expression instanceof Expr.Column column) {
      hasher.add(operand(node, column.index()));
    } else if (expression instanceof Expr.Literal literal) {
      hasher.add(literal.type().toString());
      hasher.add(spelled(literal.value()));
    } else if (expression instanceof Expr.Outer outer) {
      hasher.add("outer");
      hasher.add(read(outer.slot()));
    } else if (expression instanceof Expr.Parameter parameter) {
      hasher.add("parameter " + parameter.ordinal());
    } else if (expression instanceof Expr.Subquery subquery) {
      hasher.add(subquery.use().name());
      hasher.add(of(subquery.plan()).rows);
      for (int i = 0; subquery.use() != Expr.Use.EXISTS && i < subquery.plan().width(); i++) {
        hasher.add(read(new Slot(subquery.plan(), i)));
      }
    } else if (expression instanceof Expr.Call call && call.is(CallProperty.SUPPLIED_LATER)) {
      add(node, call.argument(0));
    } else if (expression instanceof Expr.Call call) {
      addCall(node, call);
    }
  }

  private void addCall(NodeHashes node, Expr.Call call) {
    sawNonDeterministic |= call.is(CallProperty.NON_DETERMINISTIC);
    hasher.add(call.routine().id());
    hasher.add(call.options());
    hasher.add(call.is(CallProperty.NULL_ON_ERROR) ? 1 : 0);
    // Other types follow from the arguments, by rules that differ between versions of an engine.
    if (call.op() == Op.CAST
        || call.op() == Op.STRUCT
        || call.op() == Op.UPDATE_FIELDS
        || call.op() == Op.OTHER) {
      hasher.add(call.type().toString());
    }
    hasher.add(call.arguments().size());
    for (Expr argument : call.arguments()) {
      add(node, argument);
    }
    hasher.add(call.steering().size());
    for (Expr key : call.steering()) {
      add(node, key);
    }
  }

  /** Spells a double in hexadecimal, because its decimal digits differ between Java versions. */
  private static String spelled(@Nullable Object value) {
    if (value instanceof Double number) {
      return Double.toHexString(number);
    }
    return value == null ? "" : "=" + value;
  }
}
