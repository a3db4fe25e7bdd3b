package com.invaract.verification.spi.facts;

import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The deletion of what is in a directory, whichever dataset it belongs to.
 *
 * @param owner the dataset that is maintained or replaced. Deleting its own files is expected
 */
public record Cleanup(Address.Storage directory, Extent extent, @Nullable DatasetRef owner) {
  /** Which files go. */
  public enum Extent {
    /** The directory with all that is in it. */
    DIRECTORY,
    /** Files at any depth, except under a name that starts with {@code _} or {@code .}. */
    VISIBLE_FILES,
    /** Files whose path has the directory's as a prefix: {@code /a/b} reaches {@code /a/bc}. */
    PATH_PREFIX
  }

  public static Cleanup of(Address.Storage directory) {
    return new Cleanup(directory, Extent.DIRECTORY, null);
  }

  public Cleanup ownedBy(DatasetRef dataset) {
    return new Cleanup(directory, extent, dataset);
  }

  /** Whether a dataset that is stored here loses files. */
  public boolean reaches(Address.Storage stored) {
    if (stored.contains(directory)) {
      // Of a dataset's subdirectories, only its partitions are known to be part of it.
      return extent != Extent.DIRECTORY
          || directory.below(stored).stream().allMatch(segment -> segment.indexOf('=') > 0);
    }
    return switch (extent) {
      case DIRECTORY -> directory.contains(stored);
      case VISIBLE_FILES -> directory.contains(stored) && !isHidden(stored.below(directory));
      case PATH_PREFIX -> stored.toString().startsWith(directory.toString());
    };
  }

  private static boolean isHidden(List<String> segments) {
    return segments.stream()
        .anyMatch(name -> (name.startsWith("_") || name.startsWith(".")) && !name.contains("="));
  }
}
