package com.invaract.verification.internal.proof;

import com.invaract.contract.Constraint;
import com.invaract.contract.DataType;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;

/** One end of a range: a value, or the name of a sibling field. */
public record Bound(String text, boolean isLower, boolean strict) {
  public static List<Bound> of(Constraint.Bounds bounds) {
    String[] ends = {bounds.gte(), bounds.gt(), bounds.lte(), bounds.lt()};
    return IntStream.range(0, ends.length)
        .filter(i -> ends[i] != null)
        .mapToObj(i -> new Bound(ends[i], i < 2, i % 2 == 1))
        .toList();
  }

  /** The values of the type that this bound admits when it lies at {@code end}. */
  Interval from(BigDecimal end, DataType type) {
    return isLower ? NumberLine.above(end, strict, type) : NumberLine.below(end, strict, type);
  }

  /** Whether a value meets this bound, given the sign of its comparison with the bound. */
  boolean admits(int comparison) {
    return comparison == 0 ? !strict : (comparison > 0) == isLower;
  }
}
