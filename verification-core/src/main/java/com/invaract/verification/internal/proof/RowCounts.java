package com.invaract.verification.internal.proof;

import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Step;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The least and the most rows that a node of a plan gives. */
record RowCounts(long least, long most) {
  static final RowCounts ANY = new RowCounts(0, Long.MAX_VALUE);
  static final RowCounts ONE = exactly(1);

  static RowCounts exactly(long rows) {
    return new RowCounts(rows, rows);
  }

  /** The counts of a node, given those of its inputs. */
  static RowCounts of(Rel rel, List<RowCounts> inputs) {
    Step step = rel.step();
    if (step instanceof Step.OneRow) {
      return ONE;
    }
    if (step instanceof Step.Union) {
      return inputs.stream().reduce(exactly(0), RowCounts::plus);
    }
    if (inputs.isEmpty() || step instanceof Step.Opaque) {
      return ANY;
    }
    RowCounts input = inputs.get(0);
    if (step instanceof Step.Project project) {
      return ColumnCopies.generates(project) ? input.times(generated(project)) : input;
    }
    if (step instanceof Step.Expand expand) {
      return input.times(exactly(expand.rows().size()));
    }
    if (step instanceof Step.Aggregate aggregate) {
      return aggregate.keys().isEmpty() ? ONE : input.grouped();
    }
    if (step instanceof Step.Subset subset) {
      return switch (subset.selection()) {
        case ALL_ROWS -> input;
        case SOME_ROWS -> input.filtered();
        case ONE_PER_KEY -> input.grouped();
        case LEADING_ROWS -> input.limited(subset.keys());
        case OTHER -> ANY;
      };
    }
    return step instanceof Step.Join join ? joined(join, input, inputs.get(1)) : input.filtered();
  }

  RowCounts filtered() {
    return new RowCounts(0, most);
  }

  RowCounts atMost(long rows) {
    return new RowCounts(Math.min(least, rows), Math.min(most, rows));
  }

  private static RowCounts joined(Step.Join join, RowCounts left, RowCounts right) {
    RowCounts pairs = left.times(right);
    boolean keepsAll = join.condition().equals(Expr.TRUE) && !join.correlated();
    return switch (join.kind()) {
      case INNER, CROSS -> keepsAll ? pairs : pairs.filtered();
      case SEMI, ANTI -> left.filtered();
      case LEFT -> left.times(new RowCounts(1, Math.max(1, right.most)));
      case RIGHT -> right.times(new RowCounts(1, Math.max(1, left.most)));
      case FULL -> new RowCounts(Math.max(left.least, right.least), Long.MAX_VALUE);
    };
  }

  private static RowCounts generated(Step.Project project) {
    if (ColumnCopies.isRange(project.values().get(0))
        && project.values().get(0) instanceof Expr.Call range
        && number(range.argument(0)) instanceof BigDecimal first
        && number(range.argument(1)) instanceof BigDecimal last) {
      BigDecimal step = new BigDecimal(range.options()).abs();
      BigDecimal rows =
          last.subtract(first).divide(step, 0, RoundingMode.FLOOR).add(BigDecimal.ONE);
      return exactly(rows.max(BigDecimal.ZERO).min(BigDecimal.valueOf(ANY.most)).longValue());
    }
    return ANY;
  }

  private RowCounts grouped() {
    return new RowCounts(Math.min(least, 1), most);
  }

  private RowCounts limited(List<Expr> keys) {
    return keys.size() == 1 && number(keys.get(0)) instanceof BigDecimal limit
        ? atMost(limit.longValue())
        : filtered();
  }

  private static @Nullable Object number(Expr value) {
    return value instanceof Expr.Literal literal ? literal.value() : null;
  }

  private RowCounts plus(RowCounts other) {
    return new RowCounts(sum(least, other.least), sum(most, other.most));
  }

  private RowCounts times(RowCounts other) {
    return new RowCounts(product(least, other.least), product(most, other.most));
  }

  private static long sum(long a, long b) {
    return a > Long.MAX_VALUE - b ? Long.MAX_VALUE : a + b;
  }

  private static long product(long a, long b) {
    return b != 0 && a > Long.MAX_VALUE / b ? Long.MAX_VALUE : a * b;
  }
}
