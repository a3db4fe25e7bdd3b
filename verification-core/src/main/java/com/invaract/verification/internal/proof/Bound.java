package com.invaract.verification.internal.proof;

import com.invaract.contract.Constraint;
import com.invaract.contract.DataType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** One end of a range: a value, or the name of a sibling field. */
public record Bound(String text, boolean isLower, boolean strict) {
  public static List<Bound> of(Constraint.Bounds bounds) {
    String[] ends = {bounds.gte(), bounds.gt(), bounds.lte(), bounds.lt()};
    List<Bound> given = new ArrayList<>();
    for (int i = 0; i < ends.length; i++) {
      if (ends[i] != null) {
        given.add(new Bound(ends[i], i < 2, i % 2 == 1));
      }
    }
    return given;
  }

  /** The values of the type that this bound admits when it lies at {@code end}. */
  Interval from(BigDecimal end, DataType type) {
    return isLower ? NumberLine.above(end, strict, type) : NumberLine.below(end, strict, type);
  }

  /** Whether it admits a value that compares with it in this way. */
  boolean admits(int comparison) {
    return comparison == 0 ? !strict : (comparison > 0) == isLower;
  }
}
