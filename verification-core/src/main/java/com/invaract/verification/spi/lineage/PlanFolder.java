package com.invaract.verification.spi.lineage;

import com.invaract.contract.DataType;
import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Slot;
import com.invaract.verification.spi.plan.SqlFunction;
import com.invaract.verification.spi.plan.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Folds plans that differ only in their literals and in the paths that they read into one plan that
 * stands for them all. A loop or a stream makes such plans without end.
 */
public final class PlanFolder {
  private static final SqlFunction SOME_LITERAL = SqlFunction.named(Op.OTHER, "some literal");

  /** For each node of the first plan, its counterpart in the second, and what the two fold into. */
  private final Map<Rel, Rel> counterparts = new HashMap<>();

  private final Map<Rel, Rel> folded = new HashMap<>();
  private boolean differs;

  private PlanFolder() {}

  /** Folds what it can. The results together cover every row that {@code plans} may give. */
  public static List<Rel> fold(List<Rel> plans) {
    List<List<Rel>> kept = new ArrayList<>();
    for (Rel plan : plans) {
      foldInto(kept, Rel.inOrder(List.of(plan)));
    }
    return kept.stream().map(nodes -> nodes.get(nodes.size() - 1)).toList();
  }

  private static void foldInto(List<List<Rel>> kept, List<Rel> nodes) {
    for (int i = 0; i < kept.size(); i++) {
      List<Rel> both = new PlanFolder().plan(kept.get(i), nodes);
      if (both != null) {
        kept.set(i, both);
        return;
      }
    }
    kept.add(nodes);
  }

  private @Nullable List<Rel> plan(List<Rel> first, List<Rel> second) {
    if (first.size() != second.size()) {
      return null;
    }
    List<Rel> nodes = new ArrayList<>();
    for (int i = 0; i < first.size() && !differs; i++) {
      Rel node = node(first.get(i), second.get(i));
      counterparts.put(first.get(i), second.get(i));
      folded.put(first.get(i), node);
      nodes.add(node);
    }
    return differs ? null : nodes;
  }

  private Rel node(Rel first, Rel second) {
    require(
        first.columns().equals(second.columns()) && first.sideDoors().equals(second.sideDoors()));
    List<Rel> inputs = pairs(first.inputs(), second.inputs(), this::earlier);
    Step step = step(first.step(), second.step());
    return differs || (step.equals(first.step()) && inputs.equals(first.inputs()))
        ? first
        : new Rel(step, inputs, first.columns(), first.sideDoors()).inexact();
  }

  private Rel earlier(Rel first, Rel second) {
    require(counterparts.get(first) == second);
    return folded.getOrDefault(first, first);
  }

  private Step step(Step first, Step second) {
    if (first instanceof Step.Scan a && second instanceof Step.Scan b) {
      return new Step.Scan(
          Stream.concat(a.reads().stream(), b.reads().stream()).distinct().toList());
    }
    if (first instanceof Step.Project a && second instanceof Step.Project b) {
      return new Step.Project(all(a.values(), b.values()));
    }
    if (first instanceof Step.Expand a && second instanceof Step.Expand b) {
      return new Step.Expand(pairs(a.rows(), b.rows(), this::all));
    }
    if (first instanceof Step.Filter a && second instanceof Step.Filter b) {
      return new Step.Filter(expression(a.condition(), b.condition()));
    }
    if (first instanceof Step.Aggregate a && second instanceof Step.Aggregate b) {
      return new Step.Aggregate(all(a.keys(), b.keys()), all(a.values(), b.values()));
    }
    if (first instanceof Step.Subset a && second instanceof Step.Subset b) {
      require(a.name().equals(b.name()));
      return new Step.Subset(a.name(), a.selection(), all(a.keys(), b.keys()));
    }
    if (first instanceof Step.Join a && second instanceof Step.Join b) {
      require(a.kind() == b.kind() && a.correlated() == b.correlated());
      return new Step.Join(a.kind(), expression(a.condition(), b.condition()), a.correlated());
    }
    require(first.equals(second));
    return first;
  }

  private Expr expression(Expr first, Expr second) {
    DataType type = typeOfLiteral(first);
    if (type != null && type.equals(typeOfLiteral(second)) && !first.equals(second)) {
      return new Expr.Call(
          SOME_LITERAL, List.of(), List.of(), type, Set.of(CallProperty.NEVER_NULL), "");
    }
    if (first instanceof Expr.Call a && second instanceof Expr.Call b) {
      require(
          a.routine().equals(b.routine())
              && a.type().equals(b.type())
              && a.traits().equals(b.traits())
              && a.options().equals(b.options())
              && a.carried().equals(b.carried()));
      return new Expr.Call(
          a.routine(),
          all(a.arguments(), b.arguments()),
          all(a.steering(), b.steering()),
          a.type(),
          a.traits(),
          a.options(),
          a.carried());
    }
    if (first instanceof Expr.Subquery a && second instanceof Expr.Subquery b) {
      require(a.use() == b.use());
      return new Expr.Subquery(
          a.use(), earlier(a.plan(), b.plan()), all(a.correlation(), b.correlation()));
    }
    if (first instanceof Expr.Outer a && second instanceof Expr.Outer b) {
      require(a.slot().index() == b.slot().index());
      return new Expr.Outer(new Slot(earlier(a.slot().rel(), b.slot().rel()), a.slot().index()));
    }
    if (first instanceof Expr.Parameter a && second instanceof Expr.Parameter b) {
      require(
          a.ordinal() == b.ordinal()
              && a.isElement() == b.isElement()
              && a.type().equals(b.type()));
      return new Expr.Parameter(a.ordinal(), all(a.over(), b.over()), a.isElement(), a.type());
    }
    require(first.equals(second));
    return first;
  }

  /** The type of a literal that isn't null; null for any other expression. */
  private static @Nullable DataType typeOfLiteral(Expr value) {
    if (value instanceof Expr.Literal literal && literal.value() != null) {
      return literal.type();
    }
    return value instanceof Expr.Call call && call.routine().equals(SOME_LITERAL)
        ? call.type()
        : null;
  }

  private List<Expr> all(List<Expr> first, List<Expr> second) {
    return pairs(first, second, this::expression);
  }

  private <T> List<T> pairs(List<T> first, List<T> second, BinaryOperator<T> fold) {
    require(first.size() == second.size());
    List<T> both = new ArrayList<>(first);
    for (int i = 0; i < both.size() && !differs; i++) {
      both.set(i, fold.apply(first.get(i), second.get(i)));
    }
    return both;
  }

  private void require(boolean same) {
    differs |= !same;
  }
}
