package com.invaract.enforcement.internal.dryrun;

import com.invaract.contract.SaveMode;
import com.invaract.enforcement.internal.dryrun.DraftLocations.Place;
import com.invaract.enforcement.internal.dryrun.SeenWrite.Feed;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.facts.Write;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Follows the tables that a run makes, to tell at its end which were stages and which were scratch.
 * Not thread-safe.
 */
final class TableHistory {
  private final DraftLocations places;

  /** By exact name: the tables that are there because the run created them or renamed to them. */
  private final Map<String, OwnTable> own = new HashMap<>();

  // The rest are by drafted location.
  private final Map<String, String> gone = new LinkedHashMap<>();
  private final Set<String> created = new HashSet<>();
  private final Set<String> external = new HashSet<>();
  private final Set<String> usedAsFound = new HashSet<>();
  private final Map<String, Map<String, DatasetRef>> renamedTo = new HashMap<>();

  private record OwnTable(Place place, Map<Feed, Read> feeds) {}

  /** A table that the run builds and then renames to {@code output}. */
  record Stage(String location, DatasetRef output) {}

  /** The tables that are gone at the run's end, by the key of their drafted location. */
  record TemporaryTables(Map<String, String> scratch, Map<String, Stage> stages) {
    boolean contains(String key) {
      return scratch.containsKey(key) || stages.containsKey(key);
    }
  }

  TableHistory(DraftLocations places) {
    this.places = places;
  }

  int size() {
    return own.size() + gone.size() + usedAsFound.size();
  }

  boolean isOwn(Place table) {
    return own.containsKey(table.exactKey());
  }

  void created(Place table) {
    own.put(table.exactKey(), new OwnTable(table, new LinkedHashMap<>()));
    created.add(table.key());
  }

  void noteExternal(Place table) {
    external.add(table.key());
  }

  void dropped(Place table) {
    if (own.remove(table.exactKey()) != null) {
      gone.put(table.key(), table.location());
    }
  }

  /** Call {@link #written} afterwards for a table, whose rows go with it. */
  void renamed(Place from, DatasetRef to) {
    Place target = places.ofOutput(to);
    use(from);
    dropped(from);
    own.put(target.exactKey(), new OwnTable(target, new LinkedHashMap<>()));
    renamedTo.computeIfAbsent(from.key(), unused -> new HashMap<>()).put(target.key(), to);
  }

  /** Notes a statement's reads, and returns what has fed those that are the run's own tables. */
  Map<Feed, Read> read(List<Read> reads) {
    Map<Feed, Read> feeds = new LinkedHashMap<>();
    for (Read read : reads) {
      Place source = places.ofInput(read.dataset());
      use(source);
      Optional.ofNullable(own.get(source.exactKey()))
          .ifPresent(table -> feeds.putAll(table.feeds()));
    }
    return feeds;
  }

  void written(Place target, Write write, Map<Feed, Read> feeds) {
    use(target);
    OwnTable table = own.get(target.exactKey());
    if (table == null) {
      return;
    }
    if (write.saveMode() == SaveMode.OVERWRITE && write.bounds().columns().isEmpty()) {
      table.feeds().clear();
    }
    table.feeds().putAll(feeds);
    for (Read read : write.sources().reads()) {
      String source = places.ofInput(read.dataset()).key();
      table.feeds().put(new Feed(target.key(), source, read.schema()), read);
    }
  }

  TemporaryTables temporary() {
    Map<String, String> temporary = new LinkedHashMap<>(gone);
    temporary.keySet().removeAll(usedAsFound);
    own.values().forEach(table -> temporary.remove(table.place().key()));
    TemporaryTables tables = new TemporaryTables(new LinkedHashMap<>(), new LinkedHashMap<>());
    temporary.forEach(
        (key, location) -> {
          Map<String, DatasetRef> targets = renamedTo.getOrDefault(key, Map.of());
          // A name under which several outputs are built can't be the stage of one.
          if (created.contains(key)
              && targets.size() == 1
              && Collections.disjoint(targets.keySet(), temporary.keySet())) {
            tables.stages().put(key, new Stage(location, targets.values().iterator().next()));
          } else if (!external.contains(key)) {
            tables.scratch().put(key, location);
          }
        });
    return tables;
  }

  private void use(Place place) {
    if (!isOwn(place)) {
      usedAsFound.add(place.key());
    }
  }
}
