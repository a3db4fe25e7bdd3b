package com.invaract.verification.spi.declared;

import com.invaract.contract.Dataset;
import com.invaract.contract.spi.pattern.LocationPatterns;
import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Formats;
import com.invaract.verification.spi.dataset.Location;
import com.invaract.verification.spi.dataset.LocationIndex.Match;
import com.invaract.verification.spi.dataset.Locations;
import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.dataset.StoragePaths;
import com.invaract.verification.spi.facts.Cleanup;
import com.invaract.verification.spi.facts.Cleanup.Extent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Finds the declared datasets that lose files when a directory is cleared. Thread-safe. */
public final class DirectoryReach {
  /** What only the engine can find out. */
  public interface Lookup {
    /** The names of a directory's entries; none when it doesn't exist. */
    Set<String> entries(Address.Storage directory);

    /** False only if the directory is known to have no subdirectory but partitions. */
    boolean mayHoldTables(Address.Storage directory);

    /** The table that has this name now. */
    Optional<DatasetRef> table(List<String> name);

    /** Whether {@link #table} would look this very table up. It asks no catalog. */
    boolean resolves(List<String> name, CatalogIdentity table);

    /** The tables whose names fit a pattern now. */
    default List<DatasetRef> tables(List<String> pattern) {
      return List.of();
    }
  }

  private static final Set<String> ANY_TABLE = Set.of("table", "hive");

  private final Declarations declared;

  /** For each leading part of a declared path, the rest of it. */
  private final Map<List<String>, List<List<String>>> belowAbsolute = new HashMap<>();

  private final Map<List<String>, List<List<String>>> belowRelative = new HashMap<>();
  private final List<List<String>> tableNames = new ArrayList<>();
  private final Set<List<String>> tablePatterns = new LinkedHashSet<>();
  private final Map<String, List<String>> namesByLocation = new HashMap<>();
  private final PatternReach patterns = new PatternReach();

  /** A job can't move its inputs, so each is looked up once. */
  private final Map<List<String>, DatasetRef> inputTables = new ConcurrentHashMap<>();

  DirectoryReach(Declarations declared) {
    this.declared = declared;
    Stream.concat(declared.contract().inputs().stream(), declared.contract().outputs().stream())
        .map(Dataset::location)
        .forEach(this::add);
  }

  /**
   * For the overwrite of an output, which is what most jobs do. It lists the directory only if the
   * contract names another table that the write doesn't read, and asks a catalog only if a table
   * could be stored there.
   */
  public List<DatasetRef> belowOutput(
      DatasetRef output, List<Read> reads, Cleanup cleanup, Lookup lookup) {
    List<DatasetRef> candidates = paths(cleanup, true, lookup);
    Set<List<String>> placed = new HashSet<>();
    nameOf(declared.output(output)).ifPresent(placed::add);
    for (Read read : reads) {
      DatasetRef table = read.dataset();
      CatalogIdentity entry = table.catalog();
      List<String> name = entry == null ? null : nameOf(declared.input(table)).orElse(null);
      // A name also fits tables of other databases, and an output may have moved since its read.
      if (entry != null
          && name != null
          && lookup.resolves(name, entry)
          && declared.output(table).isEmpty()) {
        placed.add(name);
        candidates.add(table);
      }
    }
    if (tableNames.size() + tablePatterns.size() > placed.size()
        && lookup.mayHoldTables(cleanup.directory())) {
      tableNames.forEach(name -> table(name, lookup).ifPresent(candidates::add));
      tablePatterns.forEach(pattern -> candidates.addAll(lookup.tables(pattern)));
    }
    return reached(cleanup.ownedBy(output), candidates);
  }

  /**
   * Those that are declared by a path, as a table, or by a relative path that starts in the
   * directory.
   */
  public List<DatasetRef> withLookup(Cleanup cleanup, Lookup lookup) {
    List<DatasetRef> candidates = paths(cleanup, false, lookup);
    Set<String> entries = belowRelative.isEmpty() ? Set.of() : lookup.entries(cleanup.directory());
    if (!entries.isEmpty()) {
      belowRelative.getOrDefault(List.of(), List.of()).stream()
          .flatMap(path -> startingAmong(entries, path))
          .forEach(path -> candidates.add(at(cleanup.directory().resolve(path))));
      tableNames.forEach(name -> table(name, lookup).ifPresent(candidates::add));
      if (!tablePatterns.isEmpty() && lookup.mayHoldTables(cleanup.directory())) {
        tablePatterns.forEach(pattern -> candidates.addAll(lookup.tables(pattern)));
      }
    }
    return reached(cleanup, candidates);
  }

  /** The relative path from each entry that may be its first segment. */
  private static Stream<List<String>> startingAmong(Set<String> entries, List<String> path) {
    if (!LocationPatterns.isPattern(path.get(0))) {
      return entries.contains(path.get(0)) ? Stream.of(path) : Stream.empty();
    }
    return entries.stream()
        .map(entry -> Stream.concat(Stream.of(entry), path.stream().skip(1)).toList());
  }

  private Optional<List<String>> nameOf(Optional<Match<Dataset>> match) {
    return match.map(each -> namesByLocation.get(each.first().location()));
  }

  private void add(String declaredLocation) {
    Location location = Locations.parse(declaredLocation);
    if (location instanceof Location.Uri uri) {
      addAbsolute(uri.address().segments());
      addAbsolute(uri.literal().segments());
    } else if (location instanceof Location.AbsolutePath path) {
      addAbsolute(path.segments());
    } else if (location instanceof Location.Name name) {
      index(belowRelative, StoragePaths.withoutAllBelow(name.segments()));
      if (!name.table().isEmpty()) {
        namesByLocation.put(declaredLocation, name.table());
      }
      if (name.table().stream().anyMatch(LocationPatterns::isPattern)) {
        tablePatterns.add(name.table());
      } else if (!name.table().isEmpty() && !tableNames.contains(name.table())) {
        tableNames.add(name.table());
      }
    }
  }

  private void addAbsolute(List<String> segments) {
    List<String> path = StoragePaths.withoutAllBelow(segments);
    index(belowAbsolute, path);
    if (path.stream().anyMatch(LocationPatterns::isPattern)) {
      patterns.add(path);
    }
  }

  private static void index(Map<List<String>, List<List<String>>> below, List<String> path) {
    for (int end = 0; end < path.size(); end++) {
      below
          .computeIfAbsent(path.subList(0, end), start -> new ArrayList<>())
          .add(path.subList(end, path.size()));
    }
  }

  /** The places above, at and below the directory where a dataset may be declared. */
  private List<DatasetRef> paths(Cleanup cleanup, boolean isOutput, Lookup lookup) {
    Address.Storage directory = cleanup.directory();
    List<DatasetRef> places = new ArrayList<>();
    int depth = directory.segments().size();
    for (int end = depth; end >= 0; end--) {
      places.add(at(directory.ancestor(end)));
    }
    Address.Storage top =
        cleanup.extent() == Extent.PATH_PREFIX && depth > 0
            ? directory.ancestor(depth - 1)
            : directory;
    List<String> segments = top.segments();
    List<List<String>> below = new ArrayList<>(belowAbsolute.getOrDefault(segments, List.of()));
    for (int start = 0; start < segments.size(); start++) {
      below.addAll(belowRelative.getOrDefault(segments.subList(start, segments.size()), List.of()));
    }
    below.forEach(path -> places.add(at(top.resolve(path))));
    patterns
        .below(directory, isOutput, lookup, place -> declaredAt(at(place)).isPresent())
        .forEach(place -> places.add(at(place)));
    return places;
  }

  private Optional<DatasetRef> table(List<String> name, Lookup lookup) {
    Optional<DatasetRef> table =
        Optional.ofNullable(inputTables.get(name)).or(() -> lookup.table(name));
    table
        .filter(found -> declared.output(found).isEmpty())
        .ifPresent(input -> inputTables.put(name, input));
    return table;
  }

  private List<DatasetRef> reached(Cleanup cleanup, List<DatasetRef> candidates) {
    Map<String, DatasetRef> byName = new LinkedHashMap<>();
    for (DatasetRef candidate : candidates) {
      candidate
          .storage()
          .filter(cleanup::reaches)
          .flatMap(
              stored ->
                  declaredAt(candidate)
                      .filter(dataset -> !isOwner(cleanup, stored, dataset, candidate)))
          .ifPresent(dataset -> byName.putIfAbsent(dataset.location(), candidate));
    }
    return List.copyOf(byName.values());
  }

  /** The dataset that starts at this very place. */
  private Optional<Dataset> declaredAt(DatasetRef place) {
    return declared
        .output(place)
        .filter(match -> match.below().isEmpty())
        .or(() -> declared.input(place).filter(match -> match.below().isEmpty()))
        .map(Match::first);
  }

  /** Whether the dataset is the owner under any name, one of its partitions, or holds it whole. */
  private static boolean isOwner(
      Cleanup cleanup, Address.Storage stored, Dataset dataset, DatasetRef candidate) {
    DatasetRef owner = cleanup.owner();
    Address.Storage home = owner == null ? null : owner.storage().orElse(null);
    if (owner == null || home == null) {
      return false;
    }
    if (!home.contains(stored)) {
      return stored.contains(home) && home.contains(cleanup.directory());
    }
    // To a table's maintenance, the files of another format in its directory are orphans.
    String format = dataset.format() == null ? candidate.format() : dataset.format();
    boolean isOrphaned =
        cleanup.extent() != Extent.DIRECTORY
            && format != null
            && !ANY_TABLE.contains(Formats.canonical(format))
            && !Formats.canonical(format).equals(owner.format());
    return !isOrphaned && stored.below(home).stream().allMatch(StoragePaths::isPartitionDirectory);
  }

  private static DatasetRef at(Address.Storage place) {
    return DatasetRef.of(place, null);
  }
}
