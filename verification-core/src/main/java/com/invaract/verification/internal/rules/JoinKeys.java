package com.invaract.verification.internal.rules;

import com.invaract.verification.spi.lineage.ColumnNames;
import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Conjunct;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the equalities that a plan forces between the two sides of its joins. */
final class JoinKeys {
  private JoinKeys() {}

  /** A column of a join's left input, and the column of its right input that must equal it. */
  record Key(Rel join, ColumnNames left, ColumnNames right) {}

  /** The keys in a join's own condition, or those that a filter forces on the joins under it. */
  static List<Key> forcedBy(Rel rel) {
    Expr condition = Expr.TRUE;
    if (rel.step() instanceof Step.Join join) {
      condition = join.condition();
    } else if (rel.step() instanceof Step.Filter filter) {
      condition = filter.condition();
    }
    List<Key> keys = new ArrayList<>();
    for (Conjunct term : Conjunct.of(condition)) {
      if (term.holds()
          && term.test() instanceof Expr.Call test
          && (test.op() == Op.EQUAL || test.op() == Op.NULL_SAFE_EQUAL)) {
        for (List<Expr> pair : pairs(test.argument(0), test.argument(1))) {
          locate(rel, pair.get(0), pair.get(1)).ifPresent(keys::add);
        }
      }
    }
    return keys;
  }

  /** {@code (a, b) = (c, d)} is two equalities. */
  private static List<List<Expr>> pairs(Expr first, Expr second) {
    if (bare(first) instanceof Expr.Call left
        && left.op() == Op.STRUCT
        && bare(second) instanceof Expr.Call right
        && right.op() == Op.STRUCT) {
      List<List<Expr>> pairs = new ArrayList<>();
      for (int i = 0; i < left.arguments().size(); i++) {
        pairs.addAll(pairs(left.argument(i), right.argument(i)));
      }
      return pairs;
    }
    return List.of(List.of(bare(first), bare(second)));
  }

  /** Removes lossless casts, and those that the engine adds to compare two types. */
  private static Expr bare(Expr expression) {
    return expression instanceof Expr.Call call
            && (ColumnNames.keepsItsArgument(call) || call.is(CallProperty.COERCES))
        ? bare(call.argument(0))
        : expression;
  }

  /** Follows two columns down to the join where they come from different sides. */
  private static Optional<Key> locate(Rel start, Expr firstOperand, Expr secondOperand) {
    Rel rel = start;
    Expr first = firstOperand;
    Expr second = secondOperand;
    String firstSuffix = "";
    String secondSuffix = "";
    while (true) {
      ColumnNames one = ColumnNames.of(rel, first).orElse(null);
      ColumnNames other = ColumnNames.of(rel, second).orElse(null);
      if (one == null || other == null) {
        return Optional.empty();
      }
      firstSuffix = one.suffix() + firstSuffix;
      secondSuffix = other.suffix() + secondSuffix;
      boolean firstIsLeft = isLeft(rel, first);
      if (firstIsLeft != isLeft(rel, second)) {
        one = new ColumnNames(one.slot(), firstSuffix);
        other = new ColumnNames(other.slot(), secondSuffix);
        return Optional.of(firstIsLeft ? new Key(rel, one, other) : new Key(rel, other, one));
      }
      rel = one.slot().rel();
      List<Expr> definitions = one.slot().definitions();
      if (definitions.size() != 1) {
        return Optional.empty();
      }
      first = definitions.get(0);
      second = other.slot().definitions().get(0);
    }
  }

  private static boolean isLeft(Rel rel, Expr operand) {
    return operand instanceof Expr.Call call
        ? isLeft(rel, call.argument(0))
        : ((Expr.Column) operand).index() < rel.input().width();
  }
}
