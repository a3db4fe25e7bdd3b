package com.invaract.verification.spi.facts;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Tells which columns limit the rows that an overwrite or a removal takes away. */
@FunctionalInterface
public interface OverwriteBounds {
  OverwriteBounds NONE = List::of;

  /** As the statement spells them. Finding out may parse a filter. */
  List<String> columns();

  static OverwriteBounds of(Collection<String> columns) {
    List<String> copy = List.copyOf(columns);
    return () -> copy;
  }

  /** For several partitions that go at once: the columns that each of them fixes. */
  static OverwriteBounds common(List<List<String>> partitions) {
    return of(
        partitions.stream()
            .limit(1)
            .flatMap(List::stream)
            .filter(column -> partitions.stream().allMatch(keys -> keys.contains(column)))
            .toList());
  }

  default OverwriteBounds and(OverwriteBounds more) {
    return () -> Stream.concat(columns().stream(), more.columns().stream()).distinct().toList();
  }
}
