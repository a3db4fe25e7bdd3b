package com.invaract.contract.internal.merge;

import com.invaract.contract.Position;
import com.invaract.contract.Problem;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The disagreements between drafts, each reported once. */
public final class MergeConflicts {
  private final Map<String, Problem> found = new LinkedHashMap<>();

  void add(String message, Position earlier, Position later) {
    String other = earlier.isKnown() ? " (the other draft is " + earlier + ")" : "";
    found.putIfAbsent(message, Problem.error(later, message + other));
  }

  public List<Problem> found() {
    return List.copyOf(found.values());
  }
}
