package com.invaract.beam.internal.io;

import com.invaract.beam.internal.dataset.AvroColumns;
import com.invaract.beam.internal.dataset.FileDatasets;
import com.invaract.beam.internal.graph.StepRole;
import com.invaract.beam.internal.reflect.Reflected;
import com.invaract.beam.internal.schema.RowColumns;
import com.invaract.contract.DataType.Member;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Reads of files. One step may match the files, another read their lines, and a third parse them.
 */
final class FileReads {
  /** The pattern behind each collection of files, or of their lines. */
  private final Map<PCollection<?>, String> patterns = new HashMap<>();

  /** A read that has a pattern of its own. */
  StepRole pattern(AppliedIo io, @Nullable String format, @Nullable List<Member> columns) {
    return source(io, io.call("getFilepattern").text().orElse(null), format, columns);
  }

  /** A read of the files that an earlier step matched. */
  StepRole matched(AppliedIo io, @Nullable String format, @Nullable List<Member> columns) {
    return source(io, patterns.get(io.input()), format, columns);
  }

  /** Dropping lines, as of a header, or moving them leaves them the lines of the same files. */
  void follow(AppliedIo io) {
    Reflected step = io.transform();
    if (step.is("transforms.Filter") || step.is("transforms.Reshuffle$ViaRandomKey")) {
      Optional.ofNullable(patterns.get(io.input()))
          .ifPresent(pattern -> patterns.put(io.output(), pattern));
    }
  }

  StepRole csv(AppliedIo io) {
    Reflected settings = io.call("getConfigBuilder").call("build");
    StepRole parsed = parsed(io, "csv", RowColumns.of(settings.call("getSchema").as(Schema.class)));
    return parsed instanceof StepRole.Source source
        ? new StepRole.Source(
            source
                .datasets()
                .get(0)
                .withCsvOptions(CsvFormats.options(settings.call("getCsvFormat"))),
            source.columns())
        : parsed;
  }

  StepRole json(AppliedIo io) {
    return parsed(io, "json", io.outputColumns());
  }

  static @Nullable List<Member> avroSchema(AppliedIo io) {
    return io.call("getSchema").text().map(AvroColumns::of).orElse(null);
  }

  private StepRole parsed(AppliedIo io, String format, @Nullable List<Member> columns) {
    String pattern = patterns.get(io.input());
    return pattern == null ? new StepRole.Compute() : FileDatasets.read(pattern, format, columns);
  }

  private StepRole source(
      AppliedIo io,
      @Nullable String pattern,
      @Nullable String format,
      @Nullable List<Member> columns) {
    if (pattern == null) {
      return new StepRole.OpaqueSource();
    }
    if (format == null || format.equals("text")) {
      patterns.put(io.output(), pattern);
    }
    return FileDatasets.read(pattern, format, columns);
  }
}
