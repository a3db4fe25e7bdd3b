package com.invaract.verification.spi.dataset;

import static com.invaract.contract.spi.pattern.LocationPatterns.ALL_BELOW;

import com.invaract.contract.spi.pattern.LocationPatterns;
import com.invaract.contract.spi.pattern.PatternTrie;
import com.invaract.verification.spi.dataset.BestMatch.Rank;
import com.invaract.verification.spi.dataset.LocationIndex.Depth;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The part of a {@link LocationIndex} that holds the paths and table names with wildcards. */
final class PatternIndex<T> {
  /**
   * @param takesAllBelow whether it ends in {@code **}, which the trie is not given
   * @param unnamed how many segments at its end are a bare {@code *}
   */
  private record Entry<T>(T value, boolean takesAllBelow, int unnamed, int weight, int form) {}

  private final PatternTrie<Entry<T>> paths = new PatternTrie<>();
  private final PatternTrie<Entry<T>> tables = new PatternTrie<>();

  /** Without a root, it matches the end of a path. */
  void addPath(T value, @Nullable String root, List<String> segments, int form) {
    List<String> named = StoragePaths.withoutAllBelow(segments);
    int unnamed = 0;
    while (unnamed < named.size() && named.get(named.size() - 1 - unnamed).equals("*")) {
      unnamed++;
    }
    paths.add(
        join(root == null ? List.of("*", ALL_BELOW) : asSegment(root), named),
        new Entry<>(
            value, named.size() < segments.size(), unnamed, LocationPatterns.weight(named), form));
  }

  void addTable(T value, List<String> parts, int form) {
    tables.add(
        join(List.of(ALL_BELOW), parts),
        new Entry<>(value, false, 0, LocationPatterns.weight(parts), form));
  }

  void findPath(Address.Storage storage, Depth depth, BestMatch<T> best) {
    if (paths.isEmpty()) {
      return;
    }
    List<String> path = join(asSegment(storage.root()), storage.segments());
    paths.matchLeading(
        path,
        (entry, end) -> {
          List<String> below = path.subList(end, path.size());
          if (depth == Depth.ANYTHING
              || entry.takesAllBelow()
              || below.stream().allMatch(StoragePaths::isPartitionDirectory)) {
            best.offer(
                entry.value(),
                new Rank(distance(entry, path, end), entry.weight(), entry.form()),
                below);
          }
        });
  }

  void findTable(List<String> parts, BestMatch<T> best) {
    for (Entry<T> entry : tables.match(parts)) {
      best.offer(entry.value(), new Rank(0, entry.weight(), entry.form()), List.of());
    }
  }

  /**
   * {@code /a/*} is nearer than {@code /a}, except to a partition, and farther than {@code /a/b}.
   */
  private static int distance(Entry<?> entry, List<String> path, int end) {
    int named = end - entry.unnamed();
    boolean isChild = named < end && !StoragePaths.isPartitionDirectory(path.get(named));
    return 2 * (path.size() - named) - (isChild ? 1 : 0);
  }

  private static List<String> asSegment(String root) {
    return List.of(root.replace("/", ""));
  }

  private static List<String> join(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
