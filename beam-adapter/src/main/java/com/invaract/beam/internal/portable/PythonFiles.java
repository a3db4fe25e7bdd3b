package com.invaract.beam.internal.portable;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.invaract.beam.internal.dataset.AvroColumns;
import com.invaract.beam.internal.dataset.FileDatasets;
import com.invaract.beam.internal.graph.Destination;
import com.invaract.beam.internal.graph.StepRole;
import com.invaract.contract.DataType.Member;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The file IOs of Beam's Python SDK. */
final class PythonFiles {
  private static final String FILEIO = PythonIos.IO + "fileio.";
  static final String WRITE_TO_FILES = FILEIO + "WriteToFiles";

  /**
   * By the class of a source or sink. One of the user's has no known format, and stores its rows.
   */
  private static final Map<String, String> FORMATS =
      Map.of(
          PythonIos.IO + "parquetio._ParquetSource", "parquet",
          PythonIos.IO + "parquetio._ParquetSink", "parquet",
          PythonIos.IO + "avroio._FastAvroSource", "avro",
          PythonIos.IO + "avroio._FastAvroSink", "avro",
          PythonIos.IO + "textio._TextSource", "text",
          PythonIos.IO + "textio._TextSourceWithFilename", "text",
          PythonIos.IO + "textio._TextSink", "text",
          PythonIos.IO + "tfrecordio._TFRecordSource", "tfrecord",
          PythonIos.IO + "tfrecordio._TFRecordSink", "tfrecord",
          FILEIO + "TextSink", "text");

  private PythonFiles() {}

  /** A read of selected columns does not tell those of the files. */
  static StepRole read(PortableTransform transform, JsonNode source) {
    return read(
        source.path("pattern"),
        FORMATS.get(PortableTransform.typeOf(source)),
        PortableTransform.isSet(source.path("columns")) ? null : transform.outputColumns());
  }

  static StepRole match(PortableTransform transform) {
    return read(transform.config().path("file_pattern"), null, null);
  }

  static StepRole write(PortableTransform transform, JsonNode sink) {
    JsonNode prefix = sink.path("file_path_prefix");
    JsonNode suffix = sink.path("file_name_suffix");
    if (!prefix.isTextual() || !suffix.isTextual()) {
      return StepRole.UnverifiableSink.computed();
    }
    // Beam has turned the shard template into a format string, such as -%(shard_num)05d.
    String shards = sink.required("shard_name_format").asText();
    int fixed = shards.contains("%(") ? shards.indexOf("%(") : shards.length();
    Optional<String> directory =
        FileDatasets.directoryOf(
            prefix.asText() + shards.substring(0, fixed),
            fixed < shards.length() ? "S" + shards.substring(fixed) : "",
            suffix.asText());
    String format = FORMATS.get(PortableTransform.typeOf(sink));
    return sink(
        directory, format, format == null ? transform.inputColumns() : columns(sink, format));
  }

  static StepRole writeToFiles(PortableTransform transform) {
    JsonNode write = transform.config();
    JsonNode sink = write.path("sink_fn");
    String format = null;
    // Beam wraps a sink's class in a function, and with no sink it writes text.
    if (PortableTransform.typeOf(sink).startsWith(WRITE_TO_FILES)) {
      JsonNode given = sink.has("kls") ? sink.path("kls") : sink.path("input_sink");
      format = given.isMissingNode() ? "text" : FORMATS.get(PortableTransform.typeOf(given));
    }
    return sink(directoryOf(write), format, format == null ? transform.inputColumns() : null);
  }

  /** Empty if the user's own function names the files, since a name may lead anywhere. */
  static Optional<String> directoryOf(JsonNode writeToFiles) {
    JsonNode naming = writeToFiles.path("file_naming_fn");
    JsonNode prefix =
        switch (PortableTransform.typeOf(naming).replace(".<locals>._inner", "")) {
          case FILEIO + "default_file_naming", FILEIO + "single_file_naming" ->
              naming.path("prefix");
          case FILEIO + "destination_prefix_naming" ->
              writeToFiles.path("destination_fn").path("destination");
          default -> MissingNode.getInstance();
        };
    if (!prefix.isValueNode()) {
      return Optional.empty();
    }
    String name = prefix.asText();
    return PortableTransform.text(writeToFiles.path("path"))
        .map(path -> name.startsWith("/") ? name : path + "/" + name)
        .flatMap(start -> FileDatasets.directoryOf(start, "S", naming.path("suffix").asText("")));
  }

  private static StepRole read(
      JsonNode pattern, @Nullable String format, @Nullable List<Member> columns) {
    return PortableTransform.text(pattern)
        .<StepRole>map(text -> FileDatasets.read(text, format, columns))
        .orElseGet(StepRole.OpaqueSource::new);
  }

  private static @Nullable List<Member> columns(JsonNode sink, String format) {
    JsonNode schema = sink.path("schema");
    if ("parquet".equals(format) && schema.isArray()) {
      return new ArrowColumns(sink.path("use_deprecated_int96_timestamps").asBoolean()).of(schema);
    }
    return "avro".equals(format) && schema.has("fields") ? AvroColumns.of(schema.toString()) : null;
  }

  private static StepRole sink(
      Optional<String> directory, @Nullable String format, @Nullable List<Member> columns) {
    return directory
        .<StepRole>map(
            path ->
                new StepRole.Sink(Destination.files(FileDatasets.directory(path, format), columns)))
        .orElseGet(StepRole.UnverifiableSink::computed);
  }
}
