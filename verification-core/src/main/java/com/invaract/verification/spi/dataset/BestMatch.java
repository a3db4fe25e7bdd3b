package com.invaract.verification.spi.dataset;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Keeps the most specific of the declarations that match one dataset. */
final class BestMatch<T> {
  /**
   * The nearest declared directory wins, then the name that leaves least open, then its form.
   *
   * @param distance two for each segment of the path after the last that the declaration names
   * @param weight how much of the name a pattern fixes
   */
  record Rank(int distance, int weight, int form) {
    static Rank ofPlain(List<String> below, int form) {
      return new Rank(2 * below.size(), Integer.MAX_VALUE, form);
    }

    /** Positive if this is the better match, and zero for a tie. */
    int against(Rank other) {
      if (distance != other.distance) {
        return Integer.compare(other.distance, distance);
      }
      return weight != other.weight
          ? Integer.compare(weight, other.weight)
          : Integer.compare(form, other.form);
    }
  }

  private final boolean keepsAll;
  private final List<T> values = new ArrayList<>(1);
  private List<String> below = List.of();
  private Rank rank = new Rank(Integer.MAX_VALUE, 0, 0);

  /** With {@code keepsAll}, every match ranks the same. */
  BestMatch(boolean keepsAll) {
    this.keepsAll = keepsAll;
  }

  void offer(T value, int form, List<String> below) {
    offer(value, Rank.ofPlain(below, form), below);
  }

  void offer(T value, Rank rank, List<String> below) {
    int better = keepsAll ? 0 : rank.against(this.rank);
    if (better > 0) {
      values.clear();
      this.below = below;
      this.rank = rank;
    }
    if (better >= 0 && !values.contains(value)) {
      values.add(value);
    }
  }

  boolean isEmpty() {
    return values.isEmpty();
  }

  Optional<LocationIndex.Match<T>> match() {
    return isEmpty()
        ? Optional.empty()
        : Optional.of(new LocationIndex.Match<>(List.copyOf(values), below));
  }
}
