package com.invaract.verification.internal.proof;

import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import java.util.HashSet;
import java.util.Set;

/** Narrows what is known of a row, given how a condition came out on it. */
final class ConditionAnalysis {
  /** Limits the nesting of conditions, because each level evaluates its operands several times. */
  private static final int DEEPEST = 2;

  private final Evaluator evaluator;
  private final ColumnNarrowing narrowing;
  private final boolean pushedDown;
  private int depth;

  ConditionAnalysis(Evaluator evaluator, boolean pushedDown) {
    this.pushedDown = pushedDown;
    this.evaluator = evaluator;
    this.narrowing = new ColumnNarrowing(evaluator);
  }

  /** The rows for which the condition is {@code outcome}, or, with {@code orNull}, null. */
  RowState assume(Expr condition, boolean outcome, boolean orNull, RowState row) {
    if (!row.isPossible() || depth >= DEEPEST) {
      return row;
    }
    if (condition instanceof Expr.Call call) {
      if (call.op() == Op.NOT) {
        return assume(call.argument(0), !outcome, orNull, row);
      }
      if (call.op() == Op.SAME && !call.is(CallProperty.NEVER_NULL)) {
        return assume(call.argument(0), outcome, orNull, row);
      }
      if (call.op() == Op.NULL_SAFE_EQUAL && call.argument(1).equals(Expr.TRUE)) {
        return assume(call.argument(0), outcome, !outcome, row);
      }
      if (call.op() == Op.AND || call.op() == Op.OR) {
        boolean needsAll = (call.op() == Op.AND) == outcome;
        RowState result = needsAll ? row : row.impossible();
        for (Expr term : call.arguments()) {
          result =
              needsAll
                  ? assume(term, outcome, orNull, result)
                  : row.either(result, assume(term, outcome, orNull, row));
        }
        return result;
      }
    }
    depth++;
    boolean byDatabase =
        pushedDown
            && !(condition instanceof Expr.Call test && test.op() == Op.IS_NULL)
            && mentioned(condition, row).databaseText();
    RowState result = atom(condition, outcome, orNull, row);
    depth--;
    if (byDatabase) {
      return forget(
          condition, -1, result.isPossible() ? Pushdown.onlyNulls(condition, result, row) : row);
    }
    return result.isPossible() && !result.witnessed().isEmpty()
        ? forget(condition, narrowing.soleColumn(condition, result), result)
        : result;
  }

  private RowState atom(Expr condition, boolean outcome, boolean orNull, RowState row) {
    Value truth = evaluator.value(condition, row);
    boolean mayBeNull = orNull && truth.nullable();
    if (!mayBeNull && !Truth.can(truth, outcome)) {
      return row.impossible();
    }
    if (!(condition instanceof Expr.Call call)) {
      return narrowing.to(condition, Domain.of(Set.of(outcome)), mayBeNull, row);
    }
    return switch (call.op()) {
      case IS_NULL ->
          narrowing.to(call.argument(0), outcome ? Domain.NONE : Domain.ANY, outcome, row);
      case IS_NAN -> {
        Interval side = outcome ? Interval.at(NumberLine.NAN) : NumberLine.NOT_NAN;
        yield NumberLine.isFloating(evaluator.value(call.argument(0), row).type())
            ? narrowing.to(call.argument(0), Domain.in(side), !outcome, row)
            : row;
      }
      case EQUAL, NULL_SAFE_EQUAL, LESS, LESS_OR_EQUAL -> {
        RowState left = compared(call, 0, outcome, mayBeNull, row);
        yield left.isPossible() ? compared(call, 1, outcome, mayBeNull, left) : left;
      }
      case IN -> member(call, outcome, mayBeNull, row);
      case MATCHES -> {
        Object regex = evaluator.value(call.argument(1), row).domain().only();
        boolean known = outcome && !mayBeNull && regex != null;
        Domain matching = known ? Domain.marked(TypedConstraint.mark("" + regex)) : Domain.ANY;
        yield narrowing.to(call.argument(0), matching, mayBeNull, row);
      }
      default -> {
        boolean inRows = outcome && !mayBeNull && call.is(CallProperty.REJECTS_NULL);
        RowState present = inRows ? narrowing.to(call.argument(0), Domain.ANY, false, row) : row;
        yield narrowing.to(call, Domain.of(Set.of(outcome)), mayBeNull, present);
      }
    };
  }

  /** Narrows one operand of a comparison by what the other can be. */
  private RowState compared(
      Expr.Call call, int side, boolean outcome, boolean mayBeNull, RowState row) {
    Expr operand = call.argument(side);
    Value other = evaluator.value(call.argument(1 - side), row);
    if (operand instanceof Expr.Literal || (mayBeNull && other.nullable())) {
      return row;
    }
    if (call.op() == Op.LESS || call.op() == Op.LESS_OR_EQUAL) {
      Domain domain = Domain.ANY;
      if (NumberLine.isOrdered(other.type())) {
        boolean strict = (call.op() == Op.LESS) == outcome;
        domain =
            Domain.in(
                (side == 0) == outcome
                    ? NumberLine.below(other.interval().high(), strict, other.type())
                    : NumberLine.above(other.interval().low(), strict, other.type()));
      }
      return narrowing.to(operand, domain, mayBeNull, row);
    }
    boolean nullSafe = call.op() == Op.NULL_SAFE_EQUAL;
    if (outcome) {
      return narrowing.to(operand, other.domain(), nullSafe ? other.nullable() : mayBeNull, row);
    }
    Object only = nullSafe && other.nullable() ? null : other.domain().only();
    Domain domain = only == null ? Domain.ANY : Domain.without(Set.of(only));
    return narrowing.to(operand, domain, nullSafe ? !other.domain().isEmpty() : mayBeNull, row);
  }

  private RowState member(Expr.Call call, boolean outcome, boolean mayBeNull, RowState row) {
    Set<Object> points = new HashSet<>();
    Domain others = Domain.NONE;
    for (Expr candidate : call.arguments().subList(1, call.arguments().size())) {
      Value value = evaluator.value(candidate, row);
      Object only = value.domain().only();
      if (value.nullable() && mayBeNull) {
        return row;
      } else if (only != null && !value.nullable()) {
        points.add(only);
      } else {
        others = others.join(value.domain());
      }
    }
    Domain domain = outcome ? others.join(Domain.of(points)) : Domain.without(points);
    return narrowing.to(call.argument(0), domain, mayBeNull || call.arguments().size() == 1, row);
  }

  /** What the columns that an expression mentions depend on. */
  WitnessValues mentioned(Expr expression, RowState row) {
    if (expression instanceof Expr.Column column) {
      return row.column(column.index()).witnesses().dropped();
    }
    boolean opaque =
        expression instanceof Expr.Call call
            && (call.is(CallProperty.USER_DEFINED) || call.op() == Op.OPAQUE);
    WitnessValues all = WitnessValues.from(VariationSources.NONE, opaque);
    for (Expr operand : expression.operands()) {
      all = all.dependingOn(mentioned(operand, row));
    }
    return all;
  }

  /** Drops the witness values that the condition may rule out in ways that narrowing misses. */
  private RowState forget(Expr condition, int understood, RowState row) {
    if (row.witnessed().isEmpty()) {
      return row;
    }
    WitnessValues tested = mentioned(condition, row);
    RowState result = row;
    for (int index : row.witnessed()) {
      Value value = row.column(index);
      if (index != understood
          && !value.witnesses().isEmpty()
          && value.witnesses().sharesRoot(tested)) {
        result =
            result.with(new Expr.Column(index), value.withWitnesses(value.witnesses().dropped()));
      }
    }
    return result;
  }
}
