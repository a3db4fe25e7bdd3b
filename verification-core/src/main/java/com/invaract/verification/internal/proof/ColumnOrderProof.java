package com.invaract.verification.internal.proof;

import com.invaract.contract.Constraint;
import com.invaract.contract.Field;
import com.invaract.contract.spi.Types;
import com.invaract.verification.internal.MatchedWrite;
import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Conjunct;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Slot;
import com.invaract.verification.spi.plan.Step;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Proves that one column is below another in every row where neither is null, by following both
 * back to where something orders them: a filter, a declaration, or the way one is computed.
 *
 * @param strict whether equal values break the claim
 * @param freeOfNaN whether neither column can be NaN. If one can, only a declaration is proof,
 *     because SQL orders NaN like any value while a constraint rejects it
 */
record ColumnOrderProof(Prover prover, MatchedWrite matched, boolean strict, boolean freeOfNaN) {
  private record Claim(Rel rel, int less, int more) {}

  boolean prove(Rel root, int less, int more) {
    Deque<Claim> open = new ArrayDeque<>(List.of(new Claim(root, less, more)));
    Set<Claim> seen = new HashSet<>();
    while (!open.isEmpty()) {
      Claim claim = open.pop();
      if (seen.add(claim) && !reduce(claim, open)) {
        return false;
      }
    }
    return true;
  }

  /** Whether the ranges of the two values alone prove their order. */
  boolean byRanges(Value less, Value more) {
    if (less.domain().isEmpty() || more.domain().isEmpty()) {
      return true;
    }
    int gap = less.interval().high().compareTo(more.interval().low());
    return freeOfNaN && NumberLine.isOrdered(less.type()) && (strict ? gap < 0 : gap <= 0);
  }

  /** Replaces a claim with claims about the node's inputs. Returns false if it can't be proved. */
  private boolean reduce(Claim claim, Deque<Claim> open) {
    Rel rel = claim.rel();
    Step step = rel.step();
    List<Value> values = prover.rowOf(rel).columns();
    // A database may order text by another collation.
    boolean inOurOrder =
        !WitnessValues.behind(List.of(values.get(claim.less()), values.get(claim.more())))
            .databaseText();
    if (byRanges(values.get(claim.less()), values.get(claim.more()))
        || (claim.less() == claim.more() && !strict && freeOfNaN)
        || (inOurOrder && step instanceof Step.Filter filter && forces(filter.condition(), claim))
        || (inOurOrder
            && step instanceof Step.Join join
            && join.kind() == Step.JoinKind.INNER
            && forces(join.condition(), claim))) {
      return true;
    }
    if (step instanceof Step.Union || step instanceof Step.Intersect) {
      rel.inputs().forEach(input -> open.push(new Claim(input, claim.less(), claim.more())));
      return true;
    }
    List<Expr> lesser = new Slot(rel, claim.less()).definitions();
    List<Expr> greater = new Slot(rel, claim.more()).definitions();
    for (int i = 0; i < lesser.size(); i++) {
      if (!reduce(rel, lesser.get(i), greater.get(i), open)) {
        return false;
      }
    }
    return !lesser.isEmpty() || isDeclared(claim);
  }

  private boolean reduce(Rel rel, Expr less, Expr more, Deque<Claim> open) {
    if (less instanceof Expr.Column first && more instanceof Expr.Column second) {
      Slot lower = rel.operand(first.index());
      Slot upper = rel.operand(second.index());
      int split = rel.input().width();
      open.push(new Claim(lower.rel(), lower.index(), upper.index()));
      return (first.index() < split) == (second.index() < split);
    }
    Evaluator evaluator = prover.evaluatorOf(rel);
    return byRanges(evaluator.value(less), evaluator.value(more))
        || (freeOfNaN && byConstruction(less, more, evaluator));
  }

  private boolean byConstruction(Expr less, Expr more, Evaluator evaluator) {
    if (more instanceof Expr.Call sum && sum.op() == Op.ADD && less instanceof Expr.Column) {
      int base = sum.arguments().indexOf(less);
      if (base >= 0 && NumberLine.isExact(sum.type())) {
        Value start = evaluator.value(less);
        Interval added = evaluator.value(sum.argument(1 - base)).interval();
        boolean fits =
            NumberLine.range(sum.type()).contains(start.interval().high().add(added.high()));
        return (fits || sum.is(CallProperty.FAILS_ON_ERROR))
            && NumberLine.scale(sum.type()) >= NumberLine.scale(start.type())
            && (!strict || Types.isIntegral(sum.type()))
            && added.low().signum() >= (strict ? 1 : 0);
      }
    }
    if (strict) {
      return false;
    }
    if (less instanceof Expr.Call min && min.op() == Op.MIN && more instanceof Expr.Call max) {
      return max.op() == Op.MAX
          && !max.is(CallProperty.COLLATED)
          && !evaluator.value(max).witnesses().databaseText()
          && min.argument(0) instanceof Expr.Column
          && min.arguments().equals(max.arguments())
          && min.steering().isEmpty()
          && max.steering().isEmpty()
          && min.options().equals(max.options());
    }
    List<Expr> above = operands(less, Op.LEAST);
    return operands(more, Op.GREATEST).stream()
        .filter(shared -> shared instanceof Expr.Column && above.contains(shared))
        .anyMatch(
            both -> both.equals(less) || both.equals(more) || !evaluator.value(both).nullable());
  }

  private static List<Expr> operands(Expr expression, Op op) {
    return expression instanceof Expr.Call call && call.op() == op
        ? call.arguments()
        : List.of(expression);
  }

  private boolean forces(Expr condition, Claim claim) {
    List<Expr> rising = List.of(new Expr.Column(claim.less()), new Expr.Column(claim.more()));
    List<Expr> falling = List.of(rising.get(1), rising.get(0));
    for (Conjunct term : Conjunct.of(condition)) {
      if (freeOfNaN
          && term.test() instanceof Expr.Call call
          && (call.op() == Op.LESS || call.op() == Op.LESS_OR_EQUAL)
          && call.arguments().equals(term.holds() ? rising : falling)
          && (!strict || (call.op() == Op.LESS) == term.holds())) {
        return true;
      }
    }
    return false;
  }

  private boolean isDeclared(Claim claim) {
    String less = matched.names().key(claim.rel().columns().get(claim.less()).name());
    String more = matched.names().key(claim.rel().columns().get(claim.more()).name());
    List<Map<String, Field>> datasets = InputAssumptions.fields(claim.rel(), matched);
    return !datasets.isEmpty()
        && datasets.stream()
            .allMatch(
                fields ->
                    bounds(fields.get(more), less, true) || bounds(fields.get(less), more, false));
  }

  private boolean bounds(@Nullable Field field, String sibling, boolean fromBelow) {
    return field != null
        && InputAssumptions.promises(field).stream()
            .filter(Constraint.FieldRange.class::isInstance)
            .flatMap(range -> Bound.of(((Constraint.FieldRange) range).bounds()).stream())
            .filter(bound -> bound.isLower() == fromBelow && (bound.strict() || !strict))
            .anyMatch(bound -> matched.names().key(bound.text()).equals(sibling));
  }
}
