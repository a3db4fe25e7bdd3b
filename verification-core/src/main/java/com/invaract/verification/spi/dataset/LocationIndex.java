package com.invaract.verification.spi.dataset;

import com.invaract.contract.spi.NormalForms;
import com.invaract.contract.spi.Quoted;
import com.invaract.contract.spi.pattern.LocationPatterns;
import com.invaract.contract.spi.pattern.PatternTrie;
import com.invaract.contract.spi.regex.MatchOutcome;
import com.invaract.contract.spi.regex.SafePattern;
import com.invaract.contract.spi.url.JdbcName;
import com.invaract.contract.spi.url.JdbcUrl;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the declarations that a dataset matches, in time that doesn't grow with their number.
 * Immutable once built.
 *
 * @param <T> what a location was declared for
 */
public final class LocationIndex<T> {
  /** What may lie between a declared directory and a path that still belongs to it. */
  public enum Depth {
    /** Only {@code name=value} directories, as for a write. */
    PARTITIONS,
    /** Anything, as for a read. */
    ANYTHING
  }

  /**
   * The most specific declarations.
   *
   * @param declarations several only when they are equally specific, in the order declared
   * @param below the path's segments under the declared directory
   */
  public record Match<T>(List<T> declarations, List<String> below) {
    public T first() {
      return declarations.get(0);
    }
  }

  // How specific each form is. A name counts two for each of its segments, and one more as a table.
  private static final int URI = 1_000_000;
  private static final int FULL_TABLE_NAME = 900_000;
  private static final int ABSOLUTE_PATH = 800_000;

  /** A declaration. An absolute one matches {@code parts} exactly, and any other as a suffix. */
  private record Entry<T>(T value, @Nullable String root, List<String> parts, int specificity) {}

  // Each is keyed by the last two parts, since many datasets may share the last one.
  private final Map<String, List<Entry<T>>> paths = new HashMap<>();
  private final Map<String, List<Entry<T>>> tables = new HashMap<>();

  private final Map<String, List<Map.Entry<JdbcName, T>>> jdbcByTable = new HashMap<>();
  private final PatternIndex<T> patterns = new PatternIndex<>();
  private final PatternTrie<Map.Entry<JdbcName, T>> jdbcByPattern = new PatternTrie<>();
  private final List<Map.Entry<Location.Topic, T>> topics = new ArrayList<>();
  private final PatternTrie<Map.Entry<Location.Topic, T>> topicsByPattern = new PatternTrie<>();

  /** {@code defaultRoot} is the default file system, as {@link StoragePaths#root} spells it. */
  public LocationIndex(List<T> declarations, Function<T, String> location, String defaultRoot) {
    for (T value : declarations) {
      add(value, Locations.parse(location.apply(value)), defaultRoot);
    }
  }

  public Optional<Match<T>> find(DatasetRef dataset, Depth depth) {
    return find(dataset, depth, new BestMatch<>(false));
  }

  /** Every declaration that a write to the dataset matches, however specific. */
  public List<T> findAll(DatasetRef dataset) {
    return find(dataset, Depth.PARTITIONS, new BestMatch<>(true))
        .map(Match::declarations)
        .orElse(List.of());
  }

  private Optional<Match<T>> find(DatasetRef dataset, Depth depth, BestMatch<T> best) {
    for (Address address : dataset.addresses()) {
      if (address instanceof Address.Storage storage) {
        findPath(storage, depth, best);
        patterns.findPath(storage, depth, best);
      } else if (address instanceof Address.StoreTable table) {
        findPath(table.uri(), Depth.PARTITIONS, best);
      } else if (address instanceof Address.Table table) {
        List<String> parts = lowerCase(table.parts());
        offer(tables, null, parts, List.of(), best);
        patterns.findTable(parts, best);
      } else if (address instanceof Address.Jdbc jdbc && jdbc.table() != null) {
        findJdbc(jdbc, jdbc.table(), best);
      } else if (address instanceof Address.Topic topic) {
        findTopic(topic, best);
      }
    }
    return best.match();
  }

  private void add(T value, Location location, String defaultRoot) {
    if (location instanceof Location.Uri uri) {
      // "hdfs:///a" leaves the authority to the default file system.
      String root =
          defaultRoot.startsWith(uri.address().root() + "//") ? defaultRoot : uri.address().root();
      putPath(value, root, uri.address().segments(), URI);
      putPath(value, root, uri.literal().segments(), URI);
    } else if (location instanceof Location.AbsolutePath path) {
      putPath(value, StoragePaths.LOCAL, path.segments(), ABSOLUTE_PATH);
      putPath(value, defaultRoot, path.segments(), ABSOLUTE_PATH);
    } else if (location instanceof Location.Name name && !name.segments().isEmpty()) {
      addName(value, name);
    } else if (location instanceof Location.Jdbc jdbc
        && LocationPatterns.isPattern(jdbc.name().table())) {
      jdbcByPattern.add(List.of(jdbc.name().table()), Map.entry(jdbc.name(), value));
    } else if (location instanceof Location.Jdbc jdbc) {
      jdbcByTable
          .computeIfAbsent(jdbc.name().table(), table -> new ArrayList<>())
          .add(Map.entry(jdbc.name(), value));
    } else if (location instanceof Location.Topic topic
        && LocationPatterns.isPattern(topic.name())) {
      topicsByPattern.add(List.of(topic.name()), Map.entry(topic, value));
    } else if (location instanceof Location.Topic topic) {
      topics.add(Map.entry(topic, value));
    }
  }

  private void addName(T value, Location.Name name) {
    int parts = name.table().size();
    int asPath = 2 * name.segments().size();
    int asTable = parts > 2 ? FULL_TABLE_NAME + parts : 2 * parts + 1;
    if (!LocationPatterns.isPattern(name.toString())) {
      put(paths, new Entry<>(value, null, name.segments(), asPath));
      if (parts > 0) {
        put(tables, new Entry<>(value, null, name.table(), asTable));
      }
      return;
    }
    // As a path, sales.* would match the directory sales.db and the file sales.csv.
    if (parts < 2 || NormalForms.FILE_ENDING.matcher(name.toString()).find()) {
      patterns.addPath(value, null, name.segments(), asPath);
    }
    if (parts > 0) {
      patterns.addTable(value, name.table(), asTable);
    }
  }

  private void putPath(T value, String root, List<String> segments, int specificity) {
    for (Address.Storage spelling : StoragePaths.spellings(new Address.Storage(root, segments))) {
      if (LocationPatterns.isPattern(spelling.toString())) {
        patterns.addPath(value, spelling.root(), spelling.segments(), specificity);
      } else {
        put(paths, new Entry<>(value, spelling.root(), spelling.segments(), specificity));
      }
    }
  }

  private void findJdbc(Address.Jdbc address, String table, BestMatch<T> best) {
    JdbcUrl url = JdbcUrl.parse(address.url());
    JdbcName actual = JdbcName.of(url, table, address.usersSchema());
    for (Map.Entry<JdbcName, T> declared : jdbcByTable.getOrDefault(actual.table(), List.of())) {
      if (declared.getKey().matches(actual)) {
        best.offer(declared.getValue(), 2 + declared.getKey().specificity(), List.of());
      }
    }
    for (Map.Entry<JdbcName, T> declared : jdbcByPattern.match(List.of(actual.table()))) {
      JdbcName name = declared.getKey();
      String beside = table.substring(0, table.lastIndexOf('.') + 1) + name.table();
      if (name.matches(JdbcName.of(url, beside, address.usersSchema()))) {
        best.offer(declared.getValue(), ofPattern(name.table(), 2 + name.specificity()), List.of());
      }
    }
  }

  private void findPath(Address.Storage storage, Depth depth, BestMatch<T> best) {
    List<String> segments = storage.segments();
    for (int end = segments.size(); end >= 0 && !paths.isEmpty(); end--) {
      List<String> below = segments.subList(end, segments.size());
      offer(paths, storage.root(), segments.subList(0, end), below, best);
      boolean mayGoUp =
          depth == Depth.ANYTHING
              || (end > 0 && StoragePaths.isPartitionDirectory(segments.get(end - 1)));
      if (!mayGoUp || !best.isEmpty()) {
        return;
      }
    }
  }

  /** Either guess could let a write pass that should not, so an undecided match is an error. */
  private static boolean subscribes(String pattern, String topic) {
    MatchOutcome outcome = SafePattern.compile(pattern).matchWhole(topic);
    if (outcome == MatchOutcome.UNDECIDED) {
      throw new IllegalStateException(
          "subscribePattern needs too many steps for the topic "
              + Quoted.of(topic)
              + "; simplify the pattern, or subscribe to the topics by name");
    }
    return outcome == MatchOutcome.MATCH;
  }

  private void findTopic(Address.Topic actual, BestMatch<T> best) {
    Predicate<String> reads =
        actual.isPattern() ? topic -> subscribes(actual.name(), topic) : actual.name()::equals;
    for (Map.Entry<Location.Topic, T> declared : topics) {
      if (reads.test(declared.getKey().name())
          && !Collections.disjoint(declared.getKey().servers(), actual.servers())) {
        best.offer(declared.getValue(), URI, List.of());
      }
    }
    for (Map.Entry<Location.Topic, T> declared : topicsByPattern.match(List.of(actual.name()))) {
      if (!Collections.disjoint(declared.getKey().servers(), actual.servers())) {
        best.offer(declared.getValue(), ofPattern(declared.getKey().name(), URI), List.of());
      }
    }
  }

  private static BestMatch.Rank ofPattern(String name, int specificity) {
    return new BestMatch.Rank(0, LocationPatterns.weight(List.of(name)), specificity);
  }

  private void offer(
      Map<String, List<Entry<T>>> index,
      @Nullable String root,
      List<String> parts,
      List<String> below,
      BestMatch<T> best) {
    for (int length = Math.min(2, parts.size()); length >= Math.min(1, parts.size()); length--) {
      for (Entry<T> entry : index.getOrDefault(key(parts, length), List.of())) {
        int extra = parts.size() - entry.parts().size();
        boolean rootFits =
            entry.root() == null
                || entry.root().equals(root)
                || (root != null && entry.root().equals(StoragePaths.withoutBucket(root)));
        boolean anchored = entry.specificity() == URI || entry.specificity() == ABSOLUTE_PATH;
        if (rootFits
            && (anchored ? extra == 0 : extra >= 0)
            && parts.subList(extra, parts.size()).equals(entry.parts())) {
          best.offer(entry.value(), entry.specificity(), below);
        }
      }
    }
  }

  private static <T> void put(Map<String, List<Entry<T>>> index, Entry<T> entry) {
    index
        .computeIfAbsent(
            key(entry.parts(), Math.min(2, entry.parts().size())), key -> new ArrayList<>())
        .add(entry);
  }

  /** The last {@code length} parts, of which there are two at most. */
  private static String key(List<String> parts, int length) {
    String last = length == 0 ? "" : parts.get(parts.size() - 1);
    return length < 2 ? last : parts.get(parts.size() - 2) + "/" + last;
  }

  private static List<String> lowerCase(List<String> parts) {
    List<String> lower = new ArrayList<>(parts.size());
    for (String part : parts) {
      lower.add(part.toLowerCase(Locale.ROOT));
    }
    return lower;
  }
}
