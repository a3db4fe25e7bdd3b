package com.invaract.verification.internal.proof;

import com.invaract.contract.spi.Types;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import java.util.List;
import java.util.Set;

/** Which of true, false and null a condition can be. */
public final class Truth {
  private Truth() {}

  /** Whether a condition can come out this way, as far as its constants alone tell. */
  public static boolean canBe(Expr condition, boolean outcome) {
    RowState noColumns = new RowState(List.of());
    return !isConstant(condition)
        || can(new Evaluator(rel -> noColumns, noColumns).value(condition), outcome);
  }

  /** Whether a condition of constants is sure to come out this way. */
  public static boolean isAlways(Expr condition, boolean outcome) {
    return canBe(condition, outcome) && !canBe(condition, !outcome);
  }

  private static boolean isConstant(Expr expression) {
    return expression instanceof Expr.Literal
        || (expression instanceof Expr.Call call
            && call.arguments().stream().allMatch(Truth::isConstant));
  }

  static Value of(Op op, List<Value> arguments) {
    Value first = arguments.get(0);
    boolean nullable = Value.anyNullable(arguments);
    return switch (op) {
      case AND -> connective(arguments, false);
      case OR -> connective(arguments, true);
      case NOT -> truth(can(first, false), can(first, true), nullable);
      case IS_NULL -> truth(first.nullable(), !first.domain().isEmpty(), false);
      case IS_NAN -> {
        boolean canBeNaN =
            NumberLine.isFloating(first.type()) && first.domain().contains(NumberLine.NAN);
        yield truth(canBeNaN, true, false);
      }
      case EQUAL, IN -> equality(first, arguments.subList(1, arguments.size()), nullable);
      case NULL_SAFE_EQUAL -> {
        Value plain = equality(first, arguments.subList(1, 2), false);
        boolean bothNull = first.nullable() && arguments.get(1).nullable();
        yield truth(can(plain, true) || bothNull, can(plain, false) || nullable, false);
      }
      default -> order(first, arguments.get(1), op == Op.LESS, nullable);
    };
  }

  static boolean can(Value condition, boolean outcome) {
    return condition.domain().contains(outcome);
  }

  /** An AND is settled by one false term, and an OR by one true term. */
  private static Value connective(List<Value> terms, boolean settling) {
    boolean canSettle = false;
    boolean canAllYield = true;
    boolean surelySettled = false;
    for (Value term : terms) {
      canSettle |= can(term, settling);
      canAllYield &= can(term, !settling);
      surelySettled |= !term.nullable() && !can(term, !settling);
    }
    boolean nullable = Value.anyNullable(terms) && !surelySettled;
    return settling
        ? truth(canSettle, canAllYield, nullable)
        : truth(canAllYield, canSettle, nullable);
  }

  private static Value equality(Value value, List<Value> candidates, boolean nullable) {
    boolean canEqual = false;
    boolean mustEqual = false;
    Object only = value.domain().only();
    for (Value candidate : candidates) {
      canEqual |= !value.domain().meet(candidate.domain()).isEmpty();
      mustEqual |= only != null && only.equals(candidate.domain().only());
    }
    // In some engines, null IN () is false and not null.
    return truth(canEqual, !mustEqual, nullable);
  }

  private static Value order(Value less, Value more, boolean strict, boolean nullable) {
    if (!NumberLine.isOrdered(less.type())) {
      return truth(true, true, nullable);
    }
    int best = less.interval().low().compareTo(more.interval().high());
    int worst = less.interval().high().compareTo(more.interval().low());
    return truth(strict ? best < 0 : best <= 0, strict ? worst >= 0 : worst > 0, nullable);
  }

  private static Value truth(boolean canBeTrue, boolean canBeFalse, boolean nullable) {
    Domain domain = Domain.any(Types.BOOLEAN);
    if (!canBeTrue || !canBeFalse) {
      domain = canBeTrue || canBeFalse ? Domain.of(Set.of(canBeTrue)) : Domain.NONE;
    }
    return Value.of(Types.BOOLEAN, nullable, domain, WitnessValues.NONE);
  }
}
