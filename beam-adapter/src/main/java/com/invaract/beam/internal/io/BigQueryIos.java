package com.invaract.beam.internal.io;

import com.fasterxml.jackson.databind.JsonNode;
import com.invaract.beam.internal.dataset.BigQueryColumns;
import com.invaract.beam.internal.dataset.JsonText;
import com.invaract.beam.internal.graph.Destination;
import com.invaract.beam.internal.graph.StepRole;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.SaveMode;
import com.invaract.verification.spi.dataset.BigQueryTable;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Write.Partitioning;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code BigQueryIO}. Nothing here calls the service. */
final class BigQueryIos {
  private BigQueryIos() {}

  /** A query is opaque. A read of selected fields does not tell the table's columns. */
  static StepRole read(AppliedIo io) {
    List<Member> columns = io.call("getSelectedFields").isSet() ? null : io.outputColumns();
    return reference(io)
        .<StepRole>map(table -> new StepRole.Source(dataset(io, table), columns))
        .orElseGet(StepRole.OpaqueSource::new);
  }

  static StepRole write(AppliedIo io) {
    Optional<JsonNode> reference = reference(io);
    if (reference.isEmpty()) {
      return StepRole.UnverifiableSink.computed();
    }
    DatasetRef table = dataset(io, reference.get());
    if (io.call("getRowMutationInformationFn").isSet()) {
      return new StepRole.UnverifiableSink(
          "updates and deletes rows of " + table.describe() + " as each row says",
          "Append the changes to a table of their own, and merge them in BigQuery.",
          table);
    }
    Optional<List<Member>> stated = io.call("getJsonSchema").text().map(BigQueryColumns::of);
    boolean usesRows = io.call("getUseBeamSchema").isTrue();
    Destination destination =
        Destination.of(
            table,
            usesRows ? io.inputColumns() : stated.orElse(null),
            saveMode(io),
            partitioning(io));
    if (reference.get().path("tableId").asText().contains("$")) {
      destination = destination.intoOnePartition();
    }
    return new StepRole.Sink(usesRows ? destination.storingRowsAsGiven() : destination);
  }

  private static @Nullable SaveMode saveMode(AppliedIo io) {
    return switch (io.call("getWriteDisposition").as(Enum.class).name()) {
      case "WRITE_APPEND" -> SaveMode.APPEND;
      case "WRITE_TRUNCATE" -> SaveMode.OVERWRITE;
      case "WRITE_EMPTY" -> SaveMode.ERROR;
      default -> null;
    };
  }

  /** Unknown if the write gives none, because the table may exist with its own. */
  private static @Nullable List<Partitioning> partitioning(AppliedIo io) {
    return io.call("getJsonTimePartitioning")
        .text()
        .map(
            json ->
                List.of(
                    Partitioning.by(JsonText.parse(json).path("field").asText("_PARTITIONTIME"))))
        .orElse(null);
  }

  private static Optional<JsonNode> reference(AppliedIo io) {
    return io.call("getJsonTableRef").text().map(JsonText::parse);
  }

  private static DatasetRef dataset(AppliedIo io, JsonNode reference) {
    String project = reference.path("projectId").asText("");
    return new BigQueryTable(
            project.isEmpty() ? BigQueryProject.of(io) : project,
            reference.path("datasetId").asText(),
            reference.path("tableId").asText().replaceFirst("[$@].*", ""))
        .toDataset();
  }
}
