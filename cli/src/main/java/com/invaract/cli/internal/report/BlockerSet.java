package com.invaract.cli.internal.report;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Distinct blockers in their order. Past a limit, only the first of each new type is kept. */
final class BlockerSet {
  private static final int LIMIT = 20;

  private final Set<Blocker> kept = new TreeSet<>(Blocker.ORDER);

  void add(Blocker blocker) {
    if (kept.size() < LIMIT
        || kept.stream()
            .noneMatch(
                other ->
                    other.effect() == blocker.effect() && other.type().equals(blocker.type()))) {
      kept.add(blocker);
    }
  }

  List<Blocker> list() {
    return List.copyOf(kept);
  }
}
