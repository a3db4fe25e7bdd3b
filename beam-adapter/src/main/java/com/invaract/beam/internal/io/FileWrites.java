package com.invaract.beam.internal.io;

import static java.util.Objects.requireNonNull;

import com.invaract.beam.internal.dataset.AvroColumns;
import com.invaract.beam.internal.graph.Destination;
import com.invaract.beam.internal.graph.StepRole;
import com.invaract.beam.internal.reflect.Reflected;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.spi.CsvOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.beam.sdk.transforms.Contextful;
import org.jspecify.annotations.Nullable;

/** Writes of files: their format and columns. {@link FileNames} says where they go. */
final class FileWrites {
  private FileWrites() {}

  static StepRole text(AppliedIo io) {
    return sink(FileNames.ofPrefix(io, io.transform()), "text", null);
  }

  static StepRole tfRecords(AppliedIo io) {
    return sink(FileNames.ofTfRecords(io), "tfrecord", null);
  }

  static StepRole avro(AppliedIo io) {
    return sink(FileNames.ofPrefix(io, io.transform()), "avro", FileReads.avroSchema(io));
  }

  static StepRole json(AppliedIo io) {
    return rows(io, "json", Map.of(), io.inputColumns());
  }

  static StepRole csv(AppliedIo io) {
    Reflected format = io.call("getCSVFormat");
    Map<CsvOption, String> options = CsvFormats.options(format);
    options.put(CsvOption.HEADER, String.valueOf(!format.call("getSkipHeaderRecord").isTrue()));
    return rows(io, "csv", options, CsvFormats.written(format, requireNonNull(io.inputColumns())));
  }

  /** {@code FileIO.write()}, whose sink decides the format. One of the user's stores its rows. */
  static StepRole viaSink(AppliedIo io) {
    Optional<FileNames> names = FileNames.ofFileIo(io);
    if (names.isEmpty()) {
      return StepRole.UnverifiableSink.computed();
    }
    Reflected sink = sinkOf(io.call("getSinkFn").as(Contextful.class));
    if (sink.is("io.parquet.ParquetIO$Sink") || sink.is("extensions.avro.io.AvroIO$Sink")) {
      return sink(
          names,
          sink.is("io.parquet.ParquetIO$Sink") ? "parquet" : "avro",
          sink.call("getJsonSchema").text().map(AvroColumns::of).orElse(null));
    }
    String format =
        sink.is("io.TextIO$Sink") ? "text" : sink.is("io.TFRecordIO$Sink") ? "tfrecord" : null;
    boolean takesRows = format == null && isIdentity(io.call("getOutputFn").as(Contextful.class));
    return sink(names, format, takesRows ? io.inputColumns() : null);
  }

  /** Beam keeps the function between the rows and the sink as a lambda, so it can only be tried. */
  private static boolean isIdentity(Contextful<?> outputFn) {
    Object element = new Object();
    try {
      return element.equals(call(outputFn, element));
    } catch (Exception e) {
      return false;
    }
  }

  @SuppressWarnings("unchecked") // A function that takes another type throws, as callers expect.
  private static @Nullable Object call(Contextful<?> function, @Nullable Object argument)
      throws Exception {
    Contextful.Fn<@Nullable Object, ?> closure =
        (Contextful.Fn<@Nullable Object, ?>) function.getClosure();
    return closure.apply(argument, new Contextful.Fn.Context() {});
  }

  /** Asks for the sink as the write will, with no destination. One from a side input is unknown. */
  private static Reflected sinkOf(Contextful<?> sinkFn) {
    if (!sinkFn.getRequirements().isEmpty()) {
      return Reflected.of(null);
    }
    try {
      return Reflected.of(call(sinkFn, null));
    } catch (Exception e) {
      throw new IllegalStateException("the function that gives a FileIO.write its sink failed", e);
    }
  }

  private static StepRole rows(
      AppliedIo io, String format, Map<CsvOption, String> options, @Nullable List<Member> columns) {
    return FileNames.ofPrefix(io, io.call("getTextIOWrite").field("inner"))
        .<StepRole>map(
            names ->
                new StepRole.Sink(
                    Destination.files(names.dataset(format).withCsvOptions(options), columns)
                        .storingRowsAsGiven()
                        .overwritingIf(names::replaceEveryFile)))
        .orElseGet(StepRole.UnverifiableSink::computed);
  }

  private static StepRole sink(
      Optional<FileNames> files, @Nullable String format, @Nullable List<Member> columns) {
    return files
        .<StepRole>map(
            names ->
                new StepRole.Sink(
                    Destination.files(names.dataset(format), columns)
                        .overwritingIf(names::replaceEveryFile)))
        .orElseGet(StepRole.UnverifiableSink::computed);
  }
}
