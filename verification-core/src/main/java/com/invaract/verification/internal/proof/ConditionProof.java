package com.invaract.verification.internal.proof;

import static java.util.Objects.requireNonNull;

import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Conjunct;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Slot;
import com.invaract.verification.spi.plan.Step;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Proves that a condition is not false on any row, from the filters that the rows have passed. */
record ConditionProof(Prover prover) {
  /** Bounds the work on a plan whose unions share their inputs. */
  private static final int MOST_CLAIMS = 10_000;

  /** The condition, over this node's columns, is not false on any of its rows. */
  private record Claim(Rel rel, Expr condition) {}

  /** The row may have more columns than the node. */
  boolean holds(Rel rows, RowState row, Expr condition) {
    return Conjunct.of(condition).stream()
        .map(term -> term.holds() ? term.test() : Expr.not(term.test()))
        .allMatch(term -> !canBeFalse(row, term) || wasTested(new Claim(rows, term)));
  }

  boolean isAlwaysFalse(RowState row, Expr condition) {
    Value truth = new Evaluator(prover::rowOf, row).value(condition);
    return row.isPossible() && !truth.nullable() && !Truth.can(truth, true);
  }

  private boolean canBeFalse(RowState row, Expr condition) {
    return new Evaluator(prover::rowOf, row).where(Expr.not(condition)).isPossible();
  }

  private boolean wasTested(Claim root) {
    if (!ColumnCopies.isRepeatable(root.condition())
        || ColumnCopies.mentionedBy(root.condition()).length() > root.rel().width()) {
      return false;
    }
    Deque<Claim> open = new ArrayDeque<>(List.of(root));
    for (int visited = 0; !open.isEmpty(); visited++) {
      Claim claim = open.pop();
      if (!isTestedHere(claim)) {
        List<Claim> below = below(claim);
        if (below.isEmpty() || visited > MOST_CLAIMS) {
          return false;
        }
        below.forEach(open::push);
      }
    }
    return true;
  }

  private boolean isTestedHere(Claim claim) {
    Step step = claim.rel().step();
    List<Value> values = prover.rowOf(claim.rel()).columns();
    if (!(step instanceof Step.Filter || isInnerJoin(step))
        || ColumnCopies.mentionedBy(claim.condition()).stream()
            .anyMatch(i -> values.get(i).witnesses().databaseText())) {
      return false;
    }
    List<Conjunct> choices = choices(claim.condition());
    return Conjunct.of(step.expressions().get(0)).stream()
        .anyMatch(
            term ->
                choices.containsAll(choices(term.holds() ? term.test() : Expr.not(term.test()))));
  }

  /** The terms of an OR, each with its outcome turned around. */
  private static List<Conjunct> choices(Expr condition) {
    return Conjunct.of(Expr.not(condition));
  }

  /** Claims that together imply this one; empty when there are none. */
  private static List<Claim> below(Claim claim) {
    Rel rel = claim.rel();
    Step step = rel.step();
    if (step instanceof Step.Union) {
      return rel.inputs().stream().map(input -> new Claim(input, claim.condition())).toList();
    }
    Rel input = null;
    Map<Integer, Integer> sources = new HashMap<>();
    for (int column : ColumnCopies.mentionedBy(claim.condition()).stream().toArray()) {
      List<Expr> definitions = new Slot(rel, column).definitions();
      if (definitions.size() != 1 || !(bare(definitions.get(0)) instanceof Expr.Column copied)) {
        return List.of();
      }
      Slot source = rel.operand(copied.index());
      boolean mayBePadded =
          step instanceof Step.Join join
              && (join.kind() == Step.JoinKind.FULL
                  || join.kind()
                      == (column < rel.input().width() ? Step.JoinKind.RIGHT : Step.JoinKind.LEFT));
      boolean isOtherSide =
          step instanceof Step.Join
              && sources.keySet().stream()
                  .anyMatch(i -> (i < rel.input().width()) != (column < rel.input().width()));
      if (mayBePadded
          || isOtherSide
          || !source.member().type().equals(rel.columns().get(column).type())) {
        return List.of();
      }
      input = source.rel();
      sources.put(column, source.index());
    }
    return input == null ? List.of() : List.of(new Claim(input, moved(claim.condition(), sources)));
  }

  /** Looks through the null checks and the casts to its own type that a table adds. */
  private static Expr bare(Expr value) {
    return value instanceof Expr.Call call
            && (call.op() == Op.SAME
                || (call.op() == Op.CAST
                    && call.is(CallProperty.WIDENS)
                    && NumberLine.isOrdered(call.type())))
        ? bare(call.argument(0))
        : value;
  }

  private static Expr moved(Expr expression, Map<Integer, Integer> columns) {
    if (expression instanceof Expr.Call call) {
      List<Expr> arguments = call.arguments().stream().map(each -> moved(each, columns)).toList();
      return new Expr.Call(
          call.routine(), arguments, List.of(), call.type(), call.traits(), call.options());
    }
    return expression instanceof Expr.Column column
        ? new Expr.Column(requireNonNull(columns.get(column.index())))
        : expression;
  }

  private static boolean isInnerJoin(Step step) {
    return step instanceof Step.Join join && join.kind() == Step.JoinKind.INNER;
  }
}
