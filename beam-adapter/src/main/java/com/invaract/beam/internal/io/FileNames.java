package com.invaract.beam.internal.io;

import static java.util.Objects.requireNonNull;

import com.invaract.beam.internal.dataset.FileDatasets;
import com.invaract.beam.internal.reflect.Reflected;
import com.invaract.beam.internal.run.LocalFiles;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.beam.sdk.io.Compression;
import org.apache.beam.sdk.io.DefaultFilenamePolicy;
import org.apache.beam.sdk.io.FileBasedSink;
import org.apache.beam.sdk.io.FileIO;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.io.ShardNameTemplate;
import org.apache.beam.sdk.io.fs.EmptyMatchTreatment;
import org.apache.beam.sdk.io.fs.ResourceId;
import org.apache.beam.sdk.options.ValueProvider;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.DefaultTrigger;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.apache.beam.sdk.values.PCollection;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Where a write puts its files. Each factory gives nothing if that is decided as the pipeline runs.
 *
 * @param directory ends in a slash
 * @param shards how many files every run writes under the same names; 0 if the names vary
 * @param fileName the name of each of those files, by its number
 */
record FileNames(String directory, int shards, IntFunction<String> fileName) {
  /** Takes the typed write of {@code TextIO} or {@code AvroIO}. */
  static Optional<FileNames> ofPrefix(AppliedIo io, Reflected write) {
    boolean isText = write.is("io.TextIO$TypedWrite");
    if (write.call("getFilenamePolicy").isSet()
        || write.call("getDynamicDestinations").isSet()
        || (isText && write.call("getDestinationFunction").isSet())) {
      return Optional.empty();
    }
    boolean namesVary =
        write.call("getWindowedWrites").isTrue()
            || (isText && write.call("getSkipIfEmpty").isTrue());
    String extension =
        isText
            ? write
                .call("getWritableByteChannelFactory")
                .call("getSuggestedFilenameSuffix")
                .text()
                .orElse("")
            : "";
    return of(write, write.call("getFilenamePrefix"), namesVary ? 0 : shards(io, write), extension);
  }

  static Optional<FileNames> ofTfRecords(AppliedIo io) {
    Compression compression = io.call("getCompression").as(Compression.class);
    return of(
        io.transform(),
        io.call("getOutputPrefix"),
        shards(io, io.transform()),
        compression.getSuggestedSuffix());
  }

  static Optional<FileNames> ofFileIo(AppliedIo io) {
    Reflected prefix = io.call("getFilenamePrefix");
    Reflected suffix = io.call("getFilenameSuffix");
    Optional<String> parent = io.call("getOutputDirectory").text();
    if (io.call("getDynamic").isTrue()
        || parent.isEmpty()
        || prefix.isDeferred()
        || suffix.isDeferred()) {
      return Optional.empty();
    }
    Reflected given = io.call("getConstantFileNaming");
    FileIO.Write.FileNaming naming =
        given.isSet()
            ? given.as(FileIO.Write.FileNaming.class)
            : FileIO.Write.defaultNaming(prefix.text().orElse("output"), suffix.text().orElse(""));
    Compression compression = io.call("getCompression").as(Compression.class);
    int shards = shards(io, io.transform());
    BoundedWindow window =
        isInGlobalWindow(io)
            ? GlobalWindow.INSTANCE
            : new IntervalWindow(Instant.EPOCH, Instant.ofEpochSecond(1));
    IntFunction<String> path =
        shard ->
            naming.getFilename(
                window, PaneInfo.ON_TIME_AND_ONLY_FIRING, Math.max(shards, 1), shard, compression);
    String first = path.apply(0);
    int start = first.lastIndexOf('/') + 1;
    // The user's own naming is tried on one file. If that is in a subdirectory, others may differ.
    boolean isBeams = Reflected.of(naming).classNames().get(0).startsWith("io.FileIO$Write");
    if (start > 0 && (given.isSet() || suffix.text().orElse("").contains("/"))) {
      return Optional.empty();
    }
    // On a local disk, an absolute prefix replaces the directory.
    boolean isAbsolute = first.startsWith("/") && LocalFiles.isLocal(parent.get());
    return Optional.of(
        new FileNames(
            (isAbsolute ? "" : parent.get().replaceFirst("/?$", "/")) + first.substring(0, start),
            isBeams ? shards : 0,
            shard -> path.apply(shard).substring(start)));
  }

  private record CompressionHints(String extension) implements FileBasedSink.OutputFileHints {
    @Override
    public @Nullable String getMimeType() {
      return null;
    }

    @Override
    public String getSuggestedFilenameSuffix() {
      return extension;
    }
  }

  DatasetRef dataset(@Nullable String format) {
    return FileDatasets.directory(directory, format);
  }

  /**
   * Whether the directory holds no file that a reader would see, apart from those of this write.
   */
  boolean replaceEveryFile() {
    if (shards == 0) {
      return false;
    }
    String root = FileSystems.matchNewResource(directory, true).toString();
    Set<String> own = IntStream.range(0, shards).mapToObj(fileName).collect(Collectors.toSet());
    try {
      return FileSystems.match(root + "**", EmptyMatchTreatment.ALLOW).metadata().stream()
          .map(file -> file.resourceId().toString().substring(root.length()))
          .allMatch(name -> own.contains(name) || isHidden(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean isHidden(String name) {
    return name.isEmpty() || name.startsWith(".") || (name.startsWith("_") && !name.contains("="));
  }

  private static Optional<FileNames> of(
      Reflected write, Reflected prefix, int shards, String extension) {
    if (!prefix.provided().isSet()) {
      return Optional.empty();
    }
    ResourceId base = prefix.provided().as(ResourceId.class);
    String template = write.call("getShardTemplate").text().orElse(ShardNameTemplate.INDEX_OF_MAX);
    String suffix = write.call("getFilenameSuffix").text().orElse("");
    DefaultFilenamePolicy policy =
        DefaultFilenamePolicy.fromStandardParameters(
            ValueProvider.StaticValueProvider.of(base), template, suffix, false);
    FileBasedSink.OutputFileHints hints = new CompressionHints(extension);
    return FileDatasets.directoryOf(base.toString(), template, suffix)
        .map(
            directory ->
                new FileNames(
                    directory,
                    shards,
                    shard ->
                        requireNonNull(policy.unwindowedFilename(shard, shards, hints))
                            .getFilename()));
  }

  /** The names of files repeat only if their number is fixed, and they hold no window or pane. */
  private static int shards(AppliedIo io, Reflected write) {
    boolean firesOnce =
        io.input().isBounded() == PCollection.IsBounded.BOUNDED
            && isInGlobalWindow(io)
            && io.input().getWindowingStrategy().getTrigger() instanceof DefaultTrigger;
    return firesOnce ? write.call("getNumShards").text().map(Integer::parseInt).orElse(0) : 0;
  }

  private static boolean isInGlobalWindow(AppliedIo io) {
    return io.input().getWindowingStrategy().getWindowFn() instanceof GlobalWindows;
  }
}
