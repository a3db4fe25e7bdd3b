package com.invaract.verification.spi.plan;

import com.invaract.contract.DataType.Member;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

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
  private final List<Rel> subqueries = new ArrayList<>(0);
  private final SideDoors sideDoors;
  private final boolean inDatabase;
  private final boolean inexact;
  private final boolean earlier;

  public Rel(Step step, List<Rel> inputs, List<Member> columns) {
    this(step, inputs, columns, SideDoors.NONE);
  }

  public Rel(Step step, List<Rel> inputs, List<Member> columns, SideDoors sideDoors) {
    this(step, inputs, columns, sideDoors, false, false, false);
  }

  private Rel(
      Step step,
      List<Rel> inputs,
      List<Member> columns,
      SideDoors sideDoors,
      boolean inDatabase,
      boolean inexact,
      boolean earlier) {
    this.earlier = earlier;
    this.inexact = inexact;
    this.sideDoors = sideDoors;
    this.inDatabase = inDatabase;
    this.step = step;
    this.inputs = List.copyOf(inputs);
    this.columns = List.copyOf(columns);
    checkShape();
    int operands =
        this.inputs.isEmpty()
            ? 0
            : input().width() + (step instanceof Step.Join ? inputs.get(1).width() : 0);
    step.expressions().forEach(expression -> visit(expression, operands));
  }

  /** A step that keeps or drops this node's rows, and leaves their columns alone. */
  public Rel then(Step next) {
    return new Rel(next, List.of(this), columns);
  }

  /** The same rows, read from a database that may run the steps above them by its own rules. */
  public Rel inDatabase() {
    return new Rel(step, inputs, columns, sideDoors, true, inexact, earlier);
  }

  /**
   * A node that stands only for the values that its rows can have. It may give any such row any
   * number of times, as a change feed does, or data that was appended to more than once.
   */
  public Rel inexact() {
    return new Rel(step, inputs, columns, sideDoors, inDatabase, true, earlier);
  }

  /** The same rows, some of whose values were computed before this write, and then kept. */
  public Rel computedEarlier() {
    return new Rel(step, inputs, columns, sideDoors, inDatabase, inexact, true);
  }

  public boolean isComputedEarlier() {
    return earlier;
  }

  public boolean isInexact() {
    return inexact;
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
   * A column's {@code nullable} is trusted only at a scan or an opaque step. Elsewhere the prover
   * works it out.
   */
  public List<Member> columns() {
    return columns;
  }

  /** {@link SideDoors#NONE} unless the node reads from storage. */
  public SideDoors sideDoors() {
    return sideDoors;
  }

  public int width() {
    return columns.size();
  }

  /** The plans of the subqueries in this step's expressions. */
  public List<Rel> subqueries() {
    return Collections.unmodifiableList(subqueries);
  }

  /** The inputs, then the subqueries from last to first. A subquery may refer to the inputs. */
  public List<Rel> children() {
    if (subqueries.isEmpty()) {
      return inputs;
    }
    List<Rel> children = new ArrayList<>(inputs);
    subqueries.forEach(subquery -> children.add(inputs.size(), subquery));
    return children;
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
        List<Rel> children = rel.children();
        for (int i = children.size() - 1; i >= 0; i--) {
          pending.push(children.get(i));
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

  private void checkShape() {
    if (step instanceof Step.Project project) {
      require(inputs.size() == 1 && project.values().size() == width());
    } else if (step instanceof Step.Aggregate aggregate) {
      require(inputs.size() == 1 && aggregate.values().size() == width());
    } else if (step instanceof Step.Expand expand) {
      require(inputs.size() == 1 && expand.rows().stream().allMatch(row -> row.size() == width()));
    } else if (step instanceof Step.Filter || step instanceof Step.Subset) {
      require(inputs.size() == 1 && input().width() == width());
    } else if (step instanceof Step.Join join) {
      boolean leftOnly = join.kind() == Step.JoinKind.SEMI || join.kind() == Step.JoinKind.ANTI;
      require(inputs.size() == 2);
      require(input().width() + (leftOnly ? 0 : inputs.get(1).width()) == width());
    } else if (step instanceof Step.Intersect || step instanceof Step.Except) {
      require(inputs.size() == 2 && input().width() == width() && inputs.get(1).width() == width());
    } else if (step instanceof Step.Union) {
      require(inputs.stream().allMatch(input -> input.width() == width()));
    } else {
      require(inputs.isEmpty() || step instanceof Step.Opaque);
    }
  }

  private void require(boolean fits) {
    if (!fits) {
      throw new IllegalArgumentException(
          "%s does not give %s columns from inputs of widths %s"
              .formatted(
                  step.getClass().getSimpleName(),
                  width(),
                  inputs.stream().map(Rel::width).toList()));
    }
  }

  /** Checks the expression's column indexes, and collects its subqueries. */
  private void visit(Expr expression, int operands) {
    if (expression instanceof Expr.Column column) {
      Objects.checkIndex(column.index(), operands);
    } else if (expression instanceof Expr.Subquery subquery) {
      subqueries.add(subquery.plan());
    }
    for (Expr child : expression.children()) {
      visit(child, operands);
    }
  }

  @Override
  public String toString() {
    return step.getClass().getSimpleName() + columns;
  }
}
