package com.invaract.beam.internal.dataset;

import static java.util.Objects.requireNonNullElse;

import com.invaract.beam.internal.graph.StepRole;
import com.invaract.contract.DataType.Member;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.StoragePaths;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Names the directories that file IOs read and write. */
public final class FileDatasets {
  private static final Pattern URI =
      Pattern.compile("(?s)([a-zA-Z][a-zA-Z0-9+.-]+):(?://([^/]*))?(/.*)?");
  private static final Pattern GLOB = Pattern.compile("[*?{\\[]");

  /** What a shard template fills in: the shard, the number of shards, the window and the pane. */
  private static final Pattern PLACEHOLDER = Pattern.compile("[SNWP]");

  private FileDatasets() {}

  /** A read of a pattern is one of the directory above its first glob. */
  public static StepRole.Source read(
      String pattern, @Nullable String format, @Nullable List<Member> columns) {
    Matcher glob = GLOB.matcher(pattern);
    int end = glob.find() ? pattern.lastIndexOf('/', glob.start()) + 1 : pattern.length();
    DatasetRef dataset = directory(pattern.substring(0, end), format);
    if (columns == null) {
      return new StepRole.Source(dataset, null);
    }
    List<Member> all = new ArrayList<>(columns);
    for (Member key : StoragePaths.directoryColumns(List.of(pattern.substring(end).split("/")))) {
      if (columns.stream().noneMatch(column -> column.name().equals(key.name()))) {
        all.add(key);
      }
    }
    return new StepRole.Source(dataset, all);
  }

  /**
   * The directory of the files that are named by a prefix, a shard template and a suffix. Empty if
   * it differs from one shard or window to the next.
   */
  public static Optional<String> directoryOf(String prefix, String shardTemplate, String suffix) {
    Matcher placeholder = PLACEHOLDER.matcher(shardTemplate);
    String name = prefix + shardTemplate + suffix;
    int end = name.lastIndexOf('/') + 1;
    return placeholder.find() && prefix.length() + placeholder.start() < end
        ? Optional.empty()
        : Optional.of(name.substring(0, end));
  }

  /** A path without a scheme is local, and may be relative to the working directory. */
  public static DatasetRef directory(String path, @Nullable String format) {
    Matcher uri = URI.matcher(path);
    return DatasetRef.of(
        uri.matches()
            ? StoragePaths.address(uri.group(1), uri.group(2), requireNonNullElse(uri.group(3), ""))
            : StoragePaths.address("file", null, new File(path).getAbsolutePath()),
        format);
  }
}
