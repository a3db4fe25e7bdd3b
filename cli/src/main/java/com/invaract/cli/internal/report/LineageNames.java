package com.invaract.cli.internal.report;

import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.spi.NormalForms;
import com.invaract.contract.spi.pattern.LocationPatterns;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.Location;
import com.invaract.verification.spi.dataset.Locations;
import com.invaract.verification.spi.dataset.StoragePaths;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BinaryOperator;

/** The one name under which the lineage shows each dataset, and the datasets that it leaves out. */
final class LineageNames {
  private static final int PATTERNS = 1000;
  private static final int TEMPORARIES_OF_A_JOB = 200;

  private final Map<String, String> tablesByPath = new HashMap<>();
  private final Map<String, Set<String>> temporaryByJob = new HashMap<>();
  private final Set<String> starredOutputs = new TreeSet<>();

  /** If a path has two names, takes the first alphabetically, whatever the order of the events. */
  void addTable(String dataset, String table) {
    if (!dataset.startsWith("jdbc:")) {
      tablesByPath.merge(
          dataset,
          LocationPatterns.generalize(table),
          BinaryOperator.minBy(Comparator.naturalOrder()));
    }
  }

  /** Notes its scratch, its stages and its outputs with a star. */
  void addDraft(String job, Contract draft) {
    List<String> temporary = new ArrayList<>(draft.enforcement().scratch());
    for (Dataset output : draft.outputs()) {
      Optional.ofNullable(output.option(DatasetOption.STAGED_AT)).ifPresent(temporary::addAll);
      if (output.location().contains("*") && starredOutputs.size() < PATTERNS) {
        starredOutputs.add(dataset(output.location()));
      }
    }
    Set<String> known = temporaryByJob.computeIfAbsent(job, unused -> new HashSet<>());
    temporary.stream()
        .takeWhile(unused -> known.size() < TEMPORARIES_OF_A_JOB)
        .forEach(location -> known.add(dataset(location)));
  }

  /** A table's name for its path, and a draft's pattern for what that matches. */
  String shown(String dataset) {
    return patternOf(nameOf(dataset));
  }

  boolean isTemporary(String job, String dataset) {
    return temporaryByJob.getOrDefault(job, Set.of()).stream()
        .anyMatch(
            location ->
                LocationPatterns.covers(location, dataset)
                    || LocationPatterns.covers(location, nameOf(dataset)));
  }

  private String nameOf(String dataset) {
    return tablesByPath.getOrDefault(dataset, dataset);
  }

  /** Dates and ids are left open as each flow is added, but only a draft can tell of a star. */
  private String patternOf(String dataset) {
    return starredOutputs.stream()
        .filter(pattern -> dataset.regionMatches(0, pattern, 0, pattern.indexOf('*')))
        .filter(pattern -> LocationPatterns.covers(pattern, dataset))
        .findFirst()
        .orElse(dataset);
  }

  /** One spelling for each dataset, without credentials, dates or a partition's directories. */
  static String dataset(String text) {
    return LocationPatterns.generalize(spelling(text));
  }

  private static String spelling(String text) {
    Location location = Locations.parse(text);
    if (location instanceof Location.Uri uri) {
      return path(uri.address());
    }
    if (location instanceof Location.AbsolutePath path) {
      return path(new Address.Storage(StoragePaths.LOCAL, path.segments()));
    }
    return location instanceof Location.Name name && !name.table().isEmpty()
        ? table(name.table())
        : location.toString();
  }

  private static String path(Address.Storage address) {
    Address.Storage usual = StoragePaths.spellings(address).get(0);
    String root = usual.root().equals(StoragePaths.LOCAL) ? "" : usual.root();
    List<String> segments = usual.segments();
    int end = segments.size();
    while (end > 1 && StoragePaths.isPartitionDirectory(segments.get(end - 1))) {
      end--;
    }
    return root + "/" + String.join("/", segments.subList(0, end));
  }

  static String table(List<String> parts) {
    return NormalForms.location(String.join(".", parts));
  }
}
