package com.invaract.verification.spi.declared;

import com.invaract.contract.Dataset;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.LocationIndex;
import com.invaract.verification.spi.dataset.LocationIndex.Depth;
import com.invaract.verification.spi.dataset.LocationIndex.Match;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An index that keeps its recent answers, since each step of a write's check asks about the same
 * datasets. It knows a dataset by identity. Thread-safe: an entry is immutable, and one that a race
 * loses is looked up again.
 */
final class RecentMatches {
  private static final int SLOTS = 128;

  private record Entry(DatasetRef dataset, Optional<Match<Dataset>> match) {}

  private final LocationIndex<Dataset> index;
  private final Depth depth;
  private final @Nullable Entry[] entries = new Entry[SLOTS];

  RecentMatches(LocationIndex<Dataset> index, Depth depth) {
    this.index = index;
    this.depth = depth;
  }

  @SuppressWarnings("ReferenceEquality") // equals() would cost as much as the lookup.
  Optional<Match<Dataset>> find(DatasetRef dataset) {
    int slot = Math.floorMod(System.identityHashCode(dataset), SLOTS);
    Entry entry = entries[slot];
    if (entry == null || entry.dataset() != dataset) {
      entry = new Entry(dataset, index.find(dataset, depth));
      entries[slot] = entry;
    }
    return entry.match();
  }
}
