package com.invaract.beam.internal.portable;

import com.fasterxml.jackson.databind.JsonNode;
import com.invaract.beam.internal.dataset.Topics;
import com.invaract.beam.internal.graph.Destination;
import com.invaract.beam.internal.graph.StepRole;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells the IOs of Beam's Python SDK from its other transforms. */
final class PythonIos {
  static final String IO = "apache_beam.io.";

  private static final Pattern READS_NAMED_BY_ROWS =
      Pattern.compile("apache_beam\\.io\\..*\\.(ReadAll\\w*|MatchAll)");
  private static final Pattern WRITE = Pattern.compile("apache_beam\\.io\\..*\\.WriteTo\\w+");

  private PythonIos() {}

  /** Empty for a transform whose parts decide, if it has any. */
  static Optional<StepRole> roleOf(PortableTransform transform) {
    return Optional.ofNullable(
        switch (transform.type()) {
          case PythonFiles.WRITE_TO_FILES -> PythonFiles.writeToFiles(transform);
          case IO + "fileio.MatchFiles", IO + "fileio.MatchContinuously" ->
              PythonFiles.match(transform);
          case PandasIos.READ, PandasIos.READ_ROWS -> PandasIos.read(transform);
          case PandasIos.WRITE, PandasIos.WRITE_ROWS -> PandasIos.write(transform);
          case IO + "gcp.bigquery.ReadFromBigQuery" -> PythonBigQuery.read(transform);
          case IO + "gcp.bigquery.WriteToBigQuery" -> PythonBigQuery.write(transform);
          case "apache_beam.transforms.external.ExternalTransform" -> ExternalIos.roleOf(transform);
          default -> bySourceOrSink(transform);
        });
  }

  /**
   * Most IOs keep their configuration in a source or a sink, as {@code Read} and {@code Write} do.
   */
  private static @Nullable StepRole bySourceOrSink(PortableTransform transform) {
    JsonNode source = transform.config().path("source");
    JsonNode sink = transform.config().path("sink");
    if (source.has("pattern")) {
      return PythonFiles.read(transform, source);
    }
    if (sink.has("file_path_prefix")) {
      return PythonFiles.write(transform, sink);
    }
    if (PortableTransform.typeOf(source).equals(IO + "gcp.pubsub._PubSubSource")) {
      return PortableTransform.text(source.path("full_subscription"))
          .or(() -> PortableTransform.text(source.path("full_topic")))
          .<StepRole>map(path -> new StepRole.Source(Topics.pubsub(path), null))
          .orElseGet(StepRole.OpaqueSource::new);
    }
    if (PortableTransform.typeOf(sink).equals(IO + "gcp.pubsub._PubSubSink")) {
      return PortableTransform.text(sink.path("full_topic"))
          .<StepRole>map(path -> new StepRole.Sink(Destination.topic(Topics.pubsub(path), null)))
          .orElseGet(StepRole.UnverifiableSink::computed);
    }
    if (READS_NAMED_BY_ROWS.matcher(transform.type()).matches()) {
      return new StepRole.OpaqueSource();
    }
    return sink.isObject() || WRITE.matcher(transform.type()).matches()
        ? new StepRole.UnknownSink()
        : null;
  }
}
