package com.invaract.contract.internal.merge;

import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import com.invaract.contract.spi.NormalForms;
import com.invaract.contract.spi.pattern.LocationPatterns;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Finds the pattern, among one side of all drafts, that a declaration becomes a part of. */
final class CoveringPatterns {
  private final Map<String, DeclaredPattern> patterns = new LinkedHashMap<>();
  private final Map<String, Set<Integer>> draftsByLocation = new HashMap<>();
  private final Map<String, String> found = new HashMap<>();

  /** The fixed parts rule most locations out, at a fraction of the cost of a match. */
  private record DeclaredPattern(Dataset dataset, List<String> fixedParts) {}

  CoveringPatterns(List<Contract> drafts, Function<Contract, List<Dataset>> side) {
    for (int i = 0; i < drafts.size(); i++) {
      for (Dataset dataset : side.apply(drafts.get(i))) {
        draftsByLocation.computeIfAbsent(key(dataset), unused -> new HashSet<>()).add(i);
        if (LocationPatterns.isPattern(dataset.location())) {
          patterns.computeIfAbsent(
              key(dataset), key -> new DeclaredPattern(dataset, fixedParts(key)));
        }
      }
    }
  }

  String locationOf(Dataset dataset) {
    return found.computeIfAbsent(
        key(dataset),
        unused -> {
          Dataset widest = dataset;
          for (Optional<Dataset> next = covering(widest); next.isPresent(); ) {
            widest = next.get();
            next = covering(widest);
          }
          return widest.location();
        });
  }

  /** The narrowest other pattern that matches all that this declaration does. */
  private Optional<Dataset> covering(Dataset dataset) {
    String text = key(dataset).toLowerCase(Locale.ROOT);
    return patterns.values().stream()
        .filter(pattern -> pattern.fixedParts().stream().allMatch(text::contains))
        .map(DeclaredPattern::dataset)
        .filter(pattern -> takes(pattern, dataset) && isWider(pattern, dataset))
        .reduce((first, second) -> isWider(first, second) ? second : first);
  }

  /** A draft that declares both means them to differ, and a schema is not given up for none. */
  private boolean takes(Dataset pattern, Dataset dataset) {
    return (!pattern.fields().isEmpty() || dataset.fields().isEmpty())
        && Collections.disjoint(
            draftsByLocation.getOrDefault(key(pattern), Set.of()),
            draftsByLocation.getOrDefault(key(dataset), Set.of()));
  }

  private static boolean isWider(Dataset pattern, Dataset other) {
    return LocationPatterns.covers(pattern.location(), other.location())
        && !LocationPatterns.covers(other.location(), pattern.location());
  }

  private static List<String> fixedParts(String pattern) {
    return List.of(pattern.toLowerCase(Locale.ROOT).split("\\{date}|\\{id}|[*/.`]", -1));
  }

  private static String key(Dataset dataset) {
    return NormalForms.location(dataset.location());
  }
}
