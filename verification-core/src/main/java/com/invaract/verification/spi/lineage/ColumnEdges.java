package com.invaract.verification.spi.lineage;

import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Slot;
import com.invaract.verification.spi.plan.Step;
import com.invaract.verification.spi.plan.WritePlan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The stored columns behind each column of a write, and behind its choice of rows. A member of a
 * struct counts as its whole column. Nothing is followed through an opaque step.
 */
public final class ColumnEdges {
  /** Bounds the work for a plan of thousands of columns that are computed from each other. */
  private static final int MOST_VISITS = 1_000_000;

  private static final Set<String> DIGESTS =
      Set.of("md5", "sha1", "sha2", "crc32", "hash", "xxhash64", "mask");

  private final int mostEdges;
  private final Map<String, List<Edge>> columns = new LinkedHashMap<>();
  private final List<Edge> rows;
  private final Deque<Edge> open = new ArrayDeque<>();
  private Set<Edge> seen = new HashSet<>();
  private int visits;
  private int edges;
  private boolean cut;

  /**
   * One way in which a column is used.
   *
   * @param source in a result, a column of a scan or of the write's own target
   * @param masked whether only a digest or a count of it is used
   */
  public record Edge(Slot source, Derivation derivation, boolean masked) {
    /** None for the target's own rows. */
    public List<Read> reads() {
      return source.rel().step() instanceof Step.Scan scan ? scan.reads() : List.of();
    }

    // Written out, since the generated ones are slow until they are compiled.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Edge edge
          && source.rel() == edge.source.rel()
          && source.index() == edge.source.index()
          && derivation == edge.derivation
          && masked == edge.masked;
    }

    @Override
    public int hashCode() {
      return (source.rel().hashCode() * 31 + source.index()) * 31 + derivation.hashCode();
    }
  }

  /** Follows the plan until it has found {@code mostEdges}. */
  public ColumnEdges(WritePlan plan, int mostEdges) {
    this.mostEdges = mostEdges;
    Rel stored = plan.rows();
    for (int i = 0; i < stored.width() && !cut; i++) {
      reach(new Slot(stored, i), Derivation.IDENTITY, false);
      columns.put(stored.columns().get(i).name(), finish());
    }
    plan.inOrder().forEach(this::followRowChoice);
    rows = finish();
  }

  /** The edges of each written column. */
  public Map<String, List<Edge>> columns() {
    return columns;
  }

  /** The columns that filter, join, group or sort the rows. */
  public List<Edge> rows() {
    return rows;
  }

  /** Whether a limit was reached, so that edges may be missing. */
  public boolean isCut() {
    return cut;
  }

  private void followRowChoice(Rel rel) {
    Step step = rel.step();
    if (step instanceof Step.Filter filter) {
      follow(rel, filter.condition(), Derivation.FILTER, false);
      ImplicitJoins.in(filter.condition(), rel.input())
          .forEach(term -> follow(rel, term, Derivation.JOIN, false));
    } else if (step instanceof Step.Join join) {
      follow(rel, join.condition(), Derivation.JOIN, false);
    } else if (step instanceof Step.Aggregate aggregate) {
      aggregate.keys().forEach(key -> follow(rel, key, Derivation.GROUP_BY, false));
    } else if (step instanceof Step.Subset subset) {
      Derivation use =
          subset.selection() == Step.Selection.ONE_PER_KEY
              ? Derivation.GROUP_BY
              : subset.name().equals("sort") ? Derivation.SORT : Derivation.FILTER;
      subset.keys().forEach(key -> follow(rel, key, use, false));
    } else if (step instanceof Step.Intersect || step instanceof Step.Except) {
      rel.inputs().forEach(input -> reachAll(input, Derivation.JOIN, false));
    }
  }

  private List<Edge> finish() {
    List<Edge> found = new ArrayList<>();
    while (!open.isEmpty() && !cut) {
      Edge edge = open.poll();
      Rel rel = edge.source().rel();
      Step step = rel.step();
      if (step instanceof Step.Scan || step instanceof Step.Existing) {
        cut = ++edges > mostEdges;
        if (!cut) {
          found.add(edge);
        }
      } else if (step instanceof Step.Union || step instanceof Step.Intersect) {
        for (Rel input : rel.inputs()) {
          reach(new Slot(input, edge.source().index()), edge.derivation(), edge.masked());
        }
      } else {
        for (Expr definition : edge.source().definitions()) {
          follow(rel, definition, edge.derivation(), edge.masked());
        }
      }
      cut |= ++visits > MOST_VISITS;
    }
    seen = new HashSet<>();
    return found;
  }

  private void reach(Slot slot, Derivation derivation, boolean masked) {
    Edge edge = new Edge(slot, derivation, masked);
    if (seen.add(edge)) {
      open.add(edge);
    }
  }

  private void reachAll(Rel rel, Derivation derivation, boolean masked) {
    for (int i = 0; i < rel.width(); i++) {
      reach(new Slot(rel, i), derivation, masked);
    }
  }

  // A lambda's parameter needs no case: what it ranges over is an argument of the same call.
  private void follow(Rel rel, Expr expression, Derivation use, boolean masked) {
    if (expression instanceof Expr.Column column) {
      reach(rel.operand(column.index()), use, masked);
    } else if (expression instanceof Expr.Outer outer) {
      reach(outer.slot(), use, masked);
    } else if (expression instanceof Expr.Subquery subquery && subquery.use() != Expr.Use.EXISTS) {
      reachAll(subquery.plan(), use, masked);
    } else if (expression instanceof Expr.Call call) {
      followCall(rel, call, use, masked);
    }
  }

  private void followCall(Rel rel, Expr.Call call, Derivation use, boolean masked) {
    Derivation value = use.through(derivationOf(call));
    Derivation condition = use.through(Derivation.CONDITIONAL);
    boolean masks =
        masked || call.op() == Op.COUNT || !Collections.disjoint(DIGESTS, call.routine().names());
    int last = call.arguments().size() - 1;
    for (int i = 0; i <= last; i++) {
      boolean isCondition = call.op() == Op.CASE && i % 2 == 0 && i < last;
      if (isCondition || (call.op() == Op.COALESCE && i < last)) {
        follow(rel, call.argument(i), condition, masked);
      }
      if (!isCondition) {
        follow(rel, call.argument(i), value, masks);
      }
    }
    // An aggregate is steered by its FILTER clause, and a window function by its window.
    Derivation steered =
        rel.step() instanceof Step.Aggregate ? condition : use.through(Derivation.WINDOW);
    for (Expr key : call.steering()) {
      follow(rel, key, steered, masked);
    }
  }

  private static Derivation derivationOf(Expr.Call call) {
    if (ColumnNames.keepsItsArgument(call) || call.is(CallProperty.LIMITS_LENGTH)) {
      return Derivation.IDENTITY;
    }
    return call.is(CallProperty.ACROSS_ROWS) && call.op() != Op.SHIFT
        ? Derivation.AGGREGATION
        : Derivation.TRANSFORMATION;
  }
}
