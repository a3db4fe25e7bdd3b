package com.invaract.sparkadapter.internal.hooks;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.invaract.sparkadapter.internal.Callers;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.Datasets;
import com.invaract.sparkadapter.internal.dataset.Storage;
import com.invaract.sparkadapter.internal.statement.Streams;
import com.invaract.verification.internal.facts.Address;
import com.invaract.verification.internal.facts.DatasetRef;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.plans.logical.CreateTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.streaming.WriteToStream;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.execution.command.CreateDataSourceTableCommand;
import org.apache.spark.sql.execution.streaming.FileStreamSink;
import org.jspecify.annotations.Nullable;

/**
 * Takes back what Spark made for a stream before it could be checked: the checkpoint directory, a
 * file sink's directory and metadata log, and the table that {@code toTable} created. It never
 * deletes a data file.
 */
final class StreamStart {
  /** File systems stamp times with a coarse clock. */
  private static final long CLOCK_TICK_MILLIS = 10;

  /**
   * An empty metadata log hides a directory's rows, so it goes even if a file server's clock is
   * off.
   */
  private static final long CLOCK_SKEW_MILLIS = Duration.ofMinutes(10).toMillis();

  private static final ThreadLocal<Long> LAST_STREAMING_PLAN = new ThreadLocal<>();
  private static final ThreadLocal<NewTable> MADE_TABLE = new ThreadLocal<>();

  /**
   * A table that {@code toTable} is creating.
   *
   * @param before the entries of its directory beforehand; null when there was no directory
   * @param missing the directories that were not there, from its own upwards
   */
  private record NewTable(
      Runnable drop,
      String name,
      @Nullable Path directory,
      @Nullable Set<String> before,
      List<Path> missing) {}

  private final Datasets datasets;

  StreamStart(Datasets datasets) {
    this.datasets = datasets;
  }

  /** A stream's start follows the analysis of its query, so what is older was not made by it. */
  static void noteStreamingPlan() {
    LAST_STREAMING_PLAN.set(System.currentTimeMillis());
  }

  static void finished() {
    MADE_TABLE.remove();
  }

  void noteIfMadeForStream(LogicalPlan plan) {
    if (plan instanceof CreateDataSourceTableCommand create && inToTable()) {
      TableIdentifier name = create.table().identifier();
      note(
          datasets.of(create.table()),
          name.table(),
          () -> datasets.catalog().dropTable(name, true, true));
    } else if (plan instanceof CreateTable create
        && create.name() instanceof ResolvedIdentifier name
        && name.catalog() instanceof TableCatalog catalog
        && inToTable()) {
      note(
          datasets.ofNew(catalog, name.identifier(), create.tableSpec()),
          name.identifier().name(),
          () -> catalog.dropTable(name.identifier()));
    }
  }

  /** Goes on after a step that fails. */
  void undo(WriteToStream start, Consumer<Exception> onFailure) {
    long since =
        requireNonNullElse(LAST_STREAMING_PLAN.get(), datasets.session().sparkContext().startTime())
            - CLOCK_TICK_MILLIS;
    List<Callable<?>> steps =
        List.of(
            () ->
                start.sink() instanceof FileStreamSink sink
                    && removeMetadataLog(
                        new Path(Streams.path(sink)), since, start.catalogTable().isEmpty()),
            () -> removeIfNew(new Path(start.resolvedCheckpointLocation()), since),
            () -> dropNewTable(start));
    for (Callable<?> step : steps) {
      try {
        step.call();
      } catch (Exception e) {
        onFailure.accept(e);
      }
    }
  }

  private void note(DatasetRef table, String name, Runnable drop) {
    Path directory =
        table.addresses().get(0) instanceof Address.Storage stored
            ? datasets.storage().path(stored)
            : null;
    try {
      List<Path> missing = new ArrayList<>();
      for (Path above = directory;
          above != null && !fileSystem(above).exists(above);
          above = above.getParent()) {
        missing.add(above);
      }
      MADE_TABLE.set(
          new NewTable(
              drop, name, directory, directory == null ? null : entries(directory), missing));
    } catch (IOException | IllegalArgumentException unreadable) {
      MADE_TABLE.set(new NewTable(drop, name, null, null, List.of()));
    }
  }

  private boolean dropNewTable(WriteToStream start) throws IOException {
    NewTable table = MADE_TABLE.get();
    Optional<String> target =
        Scala.optional(start.catalogTable())
            .map(v1 -> v1.identifier().table())
            .or(() -> Scala.optional(start.catalogAndIdent()).map(v2 -> v2._2().name()));
    if (table == null || target.filter(table.name()::equalsIgnoreCase).isEmpty()) {
      return false;
    }
    Path directory = table.directory();
    Set<String> added =
        directory == null
            ? new HashSet<>()
            : requireNonNullElse(entries(directory), new HashSet<>());
    added.removeAll(requireNonNullElse(table.before(), Set.<String>of()));
    if (added.stream().anyMatch(Storage::mayBeData)) {
      return false;
    }
    table.drop().run();
    if (directory != null) {
      for (String entry : added) {
        fileSystem(directory).delete(new Path(directory, entry), true);
      }
    }
    for (Path made : table.missing()) {
      if (Set.of().equals(entries(made))) {
        fileSystem(made).delete(made, false);
      }
    }
    return true;
  }

  private boolean removeMetadataLog(Path sink, long since, boolean andDirectory)
      throws IOException {
    Path log = new Path(sink, FileStreamSink.metadataDir());
    if (!isEmptyAndNewer(log, since - CLOCK_SKEW_MILLIS)) {
      return false;
    }
    boolean madeDirectory = andDirectory && wasMadeWith(sink, log, since);
    return fileSystem(log).delete(log, false) && madeDirectory && removeIfNew(sink, since);
  }

  /** Removes an empty directory that is new, and then those above it that were made for it. */
  private boolean removeIfNew(Path directory, long since) throws IOException {
    if (!isEmptyAndNewer(directory, since)) {
      return false;
    }
    Path parent = directory.getParent();
    boolean madeParent = parent != null && wasMadeWith(parent, directory, since);
    return fileSystem(directory).delete(directory, false)
        && madeParent
        && removeIfNew(requireNonNull(parent), since);
  }

  /**
   * Hadoop keeps no creation time. A directory counts as new if its own parent has just changed,
   * and it has the owner and permissions of the child that was just made.
   */
  private boolean wasMadeWith(Path directory, Path child, long since) throws IOException {
    FileSystem files = fileSystem(directory);
    Path parent = files.makeQualified(directory).getParent();
    if (parent == null || files.getFileStatus(parent).getModificationTime() < since) {
      return false;
    }
    FileStatus status = files.getFileStatus(directory);
    FileStatus made = files.getFileStatus(child);
    return status.getPermission().equals(made.getPermission())
        && status.getOwner().equals(made.getOwner());
  }

  private boolean isEmptyAndNewer(Path directory, long since) throws IOException {
    if (!Set.of().equals(entries(directory))) {
      return false;
    }
    // Object stores give no time for a directory.
    long modified = fileSystem(directory).getFileStatus(directory).getModificationTime();
    return modified == 0 || modified >= since;
  }

  private @Nullable Set<String> entries(Path directory) throws IOException {
    try {
      return Arrays.stream(fileSystem(directory).listStatus(directory))
          .map(entry -> entry.getPath().getName())
          .collect(Collectors.toCollection(HashSet::new));
    } catch (FileNotFoundException e) {
      return null;
    }
  }

  private FileSystem fileSystem(Path path) throws IOException {
    return path.getFileSystem(datasets.session().sessionState().newHadoopConf());
  }

  private static boolean inToTable() {
    return Callers.include("DataStreamWriter", "toTable");
  }
}
