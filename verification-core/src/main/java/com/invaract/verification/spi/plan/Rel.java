package com.invaract.verification.spi.plan;

import com.invaract.contract.DataType.Member;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One node of a plan: a step, the nodes that feed it, and the columns that it gives.
 *
 * <p>A plan is a graph. Columns are known by position, so one node can feed any number of others,
 * in any number of plans. Nodes are immutable and compare by identity, which keeps the records that
 * hold one from recursing into a plan of any depth.
 */
public final class Rel {
  private final Step step;
  private final List<Rel> inputs;
  private final List<Member> columns;
  private final List<Rel> subqueries;
  private final SideDoors sideDoors;
  private final boolean inDatabase;

  public Rel(Step step, List<Rel> inputs, List<Member> columns) {
    this(step, inputs, columns, SideDoors.NONE);
  }

  public Rel(Step step, List<Rel> inputs, List<Member> columns, SideDoors sideDoors) {
    this(step, inputs, columns, sideDoors, false);
  }

  private Rel(
      Step step, List<Rel> inputs, List<Member> columns, SideDoors sideDoors, boolean inDatabase) {
    this.sideDoors = sideDoors;
    this.inDatabase = inDatabase;
    this.step = step;
    this.inputs = List.copyOf(inputs);
    this.columns = List.copyOf(columns);
    List<Rel> found = new ArrayList<>(0);
    for (Expr expression : step.expressions()) {
      collectSubqueries(expression, found);
    }
    this.subqueries = List.copyOf(found);
  }

  /** A step that keeps or drops this node's rows, and leaves their columns alone. */
  public Rel then(Step next) {
    return new Rel(next, List.of(this), columns);
  }

  /** The same rows, read from a database that may run the steps above them by its own rules. */
  public Rel inDatabase() {
    return new Rel(step, inputs, columns, sideDoors, true);
  }

  public boolean isInDatabase() {
    return inDatabase;
  }

  public Step step() {
    return step;
  }

  public List<Rel> inputs() {
    return inputs;
  }

  /** The first input, which is the only one for most steps. */
  public Rel input() {
    return inputs.get(0);
  }

  /**
   * A column's own {@code nullable} counts only where a step has no logic to prove it from: at a
   * scan or an opaque step.
   */
  public List<Member> columns() {
    return columns;
  }

  /** Only a node that reads from storage has any. */
  public SideDoors sideDoors() {
    return sideDoors;
  }

  public int width() {
    return columns.size();
  }

  /** The plans of the subqueries in this step's expressions. */
  public List<Rel> subqueries() {
    return subqueries;
  }

  /** The column that this step's expressions know by {@code index}, counted across its inputs. */
  public Slot operand(int index) {
    int first = input().width();
    return index < first ? new Slot(input(), index) : new Slot(inputs.get(1), index - first);
  }

  /** Every node under the roots once, each after all that it depends on. */
  public static List<Rel> inOrder(List<Rel> roots) {
    List<Rel> order = new ArrayList<>();
    Map<Rel, Boolean> listed = new HashMap<>();
    Deque<Rel> pending = new ArrayDeque<>(roots);
    while (!pending.isEmpty()) {
      Rel rel = pending.peek();
      Boolean state = listed.get(rel);
      if (state == null) {
        listed.put(rel, false);
        // Inputs come out first, since a subquery may refer to their columns.
        rel.subqueries.forEach(pending::push);
        for (int i = rel.inputs.size() - 1; i >= 0; i--) {
          pending.push(rel.inputs.get(i));
        }
      } else {
        pending.pop();
        if (!state) {
          listed.put(rel, true);
          order.add(rel);
        }
      }
    }
    return order;
  }

  private static void collectSubqueries(Expr expression, List<Rel> found) {
    if (expression instanceof Expr.Subquery subquery) {
      found.add(subquery.plan());
    } else if (expression instanceof Expr.Call call) {
      for (Expr argument : call.arguments()) {
        collectSubqueries(argument, found);
      }
      for (Expr key : call.steering()) {
        collectSubqueries(key, found);
      }
    }
  }

  @Override
  public String toString() {
    return step.getClass().getSimpleName() + columns;
  }
}
