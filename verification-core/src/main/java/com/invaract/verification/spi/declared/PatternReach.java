package com.invaract.verification.spi.declared;

import com.invaract.contract.spi.NormalForms;
import com.invaract.contract.spi.pattern.PatternTrie;
import com.invaract.verification.spi.dataset.Address.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Lists a directory that a wildcard matches, to see whether the rest of the pattern is in it. */
final class PatternReach {
  private static final Pattern WRITTEN_BY_SPARK =
      Pattern.compile("(?s)(?:part-|\\.|_SUCCESS|[^=]++=).*");
  private static final Pattern UNFINISHED_DATE = Pattern.compile("(?:19|20)\\d\\d(?:/\\d\\d?)?$");

  private final PatternTrie<Boolean> patterns = new PatternTrie<>();

  /** Takes an absolute pattern's path. */
  void add(List<String> segments) {
    patterns.add(segments, true);
  }

  /**
   * The declared places below the directory. It is listed only if a pattern goes on below it.
   *
   * @param isOutput whether the directory is an output's, whose own files are no other dataset
   */
  List<Storage> below(
      Storage directory,
      boolean isOutput,
      DirectoryReach.Lookup lookup,
      Predicate<Storage> isDeclared) {
    List<Storage> found = new ArrayList<>(0);
    if (!mayHoldMatch(directory)) {
      return found;
    }
    Set<String> entries = lookup.entries(directory);
    for (String name : entries) {
      Storage entry = directory.resolve(List.of(name));
      if (isOutput && WRITTEN_BY_SPARK.matcher(name).matches()) {
        continue;
      }
      if (isDeclared.test(entry)) {
        found.add(entry);
      } else if (!NormalForms.FILE_ENDING.matcher(name).find()
          && !isListingOfFile(directory, entries)) {
        found.addAll(below(entry, false, lookup, isDeclared));
      }
    }
    return found;
  }

  private boolean mayHoldMatch(Storage directory) {
    return !patterns.isEmpty()
        && (continues(directory, "")
            || (UNFINISHED_DATE.matcher(directory.toString()).find()
                && (continues(directory, "01") || continues(directory, "01/01"))));
  }

  private boolean continues(Storage directory, String rest) {
    return patterns.mayStartWith(directory.resolve(List.of(rest)).segments());
  }

  /** Hadoop lists a file as its own entry, so the walk ends where a name comes a third time. */
  private static boolean isListingOfFile(Storage directory, Set<String> entries) {
    List<String> path = directory.segments();
    return path.size() > 1
        && entries.equals(Set.of(path.get(path.size() - 1)))
        && entries.contains(path.get(path.size() - 2));
  }
}
