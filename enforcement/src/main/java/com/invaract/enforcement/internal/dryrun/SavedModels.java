package com.invaract.enforcement.internal.dryrun;

import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** The directories of the models that a run saves. What is inside them is the library's affair. */
final class SavedModels {
  /** What MLlib puts between a model's directory and the files of one of its parts. */
  private static final Pattern PART =
      Pattern.compile("(/stages/\\d+_[^/]+|/subModels(/fold\\d+)?/\\d+|/model_0)*/[^/]+$");

  private final Set<String> directories = ConcurrentHashMap.newKeySet();
  private final Set<String> writtenByLibrary = ConcurrentHashMap.newKeySet();

  void add(String part) {
    writtenByLibrary.add(part);
    directories.add(PART.matcher(part).replaceFirst(""));
  }

  /** The directory of the outermost model that this path is a part of. */
  Optional<String> holding(String path) {
    // PySpark writes some metadata itself.
    if (!writtenByLibrary.contains(path) && !path.endsWith("/metadata")) {
      return Optional.empty();
    }
    return directories.stream()
        .filter(directory -> path.startsWith(directory + "/"))
        .min(Comparator.comparing(String::length));
  }
}
