package com.invaract.contract.internal.merge;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The datasets that several writes or runs use, by name, and which of them only some do. */
final class DatasetUses {
  private final Set<String> used = new LinkedHashSet<>();
  private @Nullable Set<String> usedByEach;

  /** Adds the datasets of one, and returns all so far. An UPDATE or DELETE is not complete. */
  List<String> add(List<String> names, boolean isComplete) {
    used.addAll(names);
    if (isComplete) {
      if (usedByEach == null) {
        usedByEach = new HashSet<>(names);
      }
      usedByEach.retainAll(names);
    }
    return List.copyOf(used);
  }

  /** Those that a complete one lacks. */
  List<String> optional() {
    Set<String> always = usedByEach;
    return used.stream().filter(name -> always != null && !always.contains(name)).toList();
  }
}
