package com.invaract.contract.internal;

import com.invaract.contract.Constraint;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One end of a range, by the key that declares it. */
public record RangeBound(String key, String value) {
  /** The ends that are given. */
  public static List<RangeBound> of(Constraint.Bounds bounds) {
    List<RangeBound> given = new ArrayList<>();
    add(given, "gte", bounds.gte());
    add(given, "gt", bounds.gt());
    add(given, "lte", bounds.lte());
    add(given, "lt", bounds.lt());
    return given;
  }

  public boolean isLower() {
    return key.startsWith("g");
  }

  public boolean isInclusive() {
    return key.endsWith("e");
  }

  private static void add(List<RangeBound> given, String key, @Nullable String value) {
    if (value != null) {
      given.add(new RangeBound(key, value));
    }
  }
}
