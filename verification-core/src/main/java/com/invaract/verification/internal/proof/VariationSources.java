package com.invaract.verification.internal.proof;

import java.util.Arrays;

/**
 * The sources of variation, such as input columns, that a value depends on. Over 64 of them count
 * as all. That keeps a wide plan's cost linear, and at worst drops some witness values.
 */
final class VariationSources {
  static final VariationSources NONE = new VariationSources(new int[0]);

  private static final int MOST = 64;
  private static final VariationSources ALL = new VariationSources(new int[0]);

  private final int[] sorted;

  private VariationSources(int[] sorted) {
    this.sorted = sorted;
  }

  static VariationSources of(int root) {
    return new VariationSources(new int[] {root});
  }

  VariationSources with(VariationSources other) {
    if (this == other || this == ALL || other == NONE) {
      return this;
    }
    if (this == NONE || other == ALL) {
      return other;
    }
    int[] both = new int[sorted.length + other.sorted.length];
    int size = 0;
    for (int i = 0, j = 0; i < sorted.length || j < other.sorted.length; ) {
      int mine = i < sorted.length ? sorted[i] : Integer.MAX_VALUE;
      int theirs = j < other.sorted.length ? other.sorted[j] : Integer.MAX_VALUE;
      both[size++] = Math.min(mine, theirs);
      i += mine <= theirs ? 1 : 0;
      j += theirs <= mine ? 1 : 0;
    }
    if (size > MOST) {
      return ALL;
    }
    return size == sorted.length ? this : new VariationSources(Arrays.copyOf(both, size));
  }

  boolean overlap(VariationSources other) {
    if (this == ALL || other == ALL) {
      return this != NONE && other != NONE;
    }
    for (int root : sorted) {
      if (Arrays.binarySearch(other.sorted, root) >= 0) {
        return true;
      }
    }
    return false;
  }
}
