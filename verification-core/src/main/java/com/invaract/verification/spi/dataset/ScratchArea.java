package com.invaract.verification.spi.dataset;

import static java.util.stream.Collectors.partitioningBy;

import com.invaract.contract.spi.pattern.LocationPatterns;
import com.invaract.verification.spi.dataset.LocationIndex.Depth;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The locations under which a job writes, reads and drops freely. A name without a slash is a table
 * or database, never a directory, since any path may have a segment of that name.
 */
public final class ScratchArea {
  private final boolean isEmpty;
  private final LocationIndex<String> places;
  private final LocationIndex<String> names;

  public ScratchArea(List<String> locations, String defaultRoot) {
    isEmpty = locations.isEmpty();
    Map<Boolean, List<String>> byKind =
        locations.stream().collect(partitioningBy(ScratchArea::isBareName));
    places = new LocationIndex<>(byKind.getOrDefault(false, List.of()), text -> text, defaultRoot);
    names = new LocationIndex<>(byKind.getOrDefault(true, List.of()), text -> text, defaultRoot);
  }

  public boolean contains(DatasetRef dataset) {
    return !isEmpty
        && (places.find(dataset, Depth.ANYTHING).isPresent()
            || dataset.addresses().stream().anyMatch(this::isNamed));
  }

  /**
   * Whether a scratch location that holds the dataset is more specific than a declared pattern that
   * matches it too, as {@code /out/_tmp} is beside {@code /out/*}.
   */
  public boolean overrides(String declared, DatasetRef dataset) {
    return contains(dataset)
        && LocationPatterns.isPattern(declared)
        && Stream.of(places, names)
            .flatMap(index -> index.find(dataset, Depth.ANYTHING).stream())
            .map(LocationIndex.Match::first)
            .anyMatch(
                entry ->
                    LocationPatterns.covers(declared, entry)
                        && !LocationPatterns.covers(entry, declared));
  }

  private boolean isNamed(Address address) {
    return address instanceof Address.Table table
        && (lists(table.parts()) || lists(table.parts().subList(0, table.parts().size() - 1)));
  }

  private boolean lists(List<String> name) {
    return names.find(DatasetRef.of(new Address.Table(name), null), Depth.ANYTHING).isPresent();
  }

  private static boolean isBareName(String location) {
    return Locations.parse(location) instanceof Location.Name name && !name.table().isEmpty();
  }
}
