package com.invaract.beam.internal.io;

import com.fasterxml.jackson.databind.JsonNode;
import com.invaract.beam.internal.dataset.BigQueryColumns;
import com.invaract.beam.internal.dataset.BigQueryWrites;
import com.invaract.beam.internal.dataset.JsonText;
import com.invaract.beam.internal.graph.Destination;
import com.invaract.beam.internal.graph.StepRole;
import com.invaract.beam.internal.reflect.Reflected;
import com.invaract.beam.internal.schema.RowColumns;
import com.invaract.contract.DataType.Member;
import com.invaract.verification.spi.dataset.BigQueryTable;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Write.Partitioning;
import java.util.List;
import java.util.Optional;
import org.apache.beam.sdk.schemas.Schema;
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
    Reflected managed = io.call("getDynamicDestinations");
    if (managed.is("io.gcp.bigquery.providers.PortableBigQueryDestinations")) {
      return managedWrite(io, managed);
    }
    boolean usesRows = io.call("getUseBeamSchema").isTrue();
    Optional<List<Member>> stated = io.call("getJsonSchema").text().map(BigQueryColumns::of);
    List<Member> columns = usesRows ? io.inputColumns() : stated.orElse(null);
    return reference(io)
        .map(
            table ->
                sink(io, dataset(io, table), table.path("tableId").asText(), columns, usesRows))
        .orElseGet(StepRole.UnverifiableSink::computed);
  }

  /** Managed fills the fields of each row into a template, such as sales.orders_{country}. */
  private static StepRole managedWrite(AppliedIo io, Reflected destinations) {
    Reflected interpolator = destinations.field("interpolator");
    String name =
        interpolator.isSet() ? interpolator.field("template").as(String.class) : "{destination}";
    if (name.contains("{")) {
      return StepRole.UnverifiableSink.computed();
    }
    Schema kept = destinations.field("rowFilter").call("outputSchema").as(Schema.class);
    return BigQueryTable.parse(name, BigQueryProject.of(io), null)
        .map(table -> sink(io, table.toDataset(), name, RowColumns.of(kept), false))
        .orElseGet(StepRole.UnverifiableSink::computed);
  }

  /** The table's name is as it was given, so it may end in a partition, as in orders$20260101. */
  private static StepRole sink(
      AppliedIo io,
      DatasetRef table,
      String name,
      @Nullable List<Member> columns,
      boolean storesRowsAsGiven) {
    if (io.call("getRowMutationInformationFn").isSet()) {
      return new StepRole.UnverifiableSink(
          "updates and deletes rows of " + table.describe() + " as each row says",
          "Append the changes to a table of their own, and merge them in BigQuery.",
          table);
    }
    String disposition = io.call("getWriteDisposition").as(Enum.class).name();
    Destination destination =
        Destination.of(table, columns, BigQueryWrites.saveMode(disposition), partitioning(io));
    if (name.contains("$")) {
      destination = destination.intoOnePartition();
    }
    return new StepRole.Sink(storesRowsAsGiven ? destination.storingRowsAsGiven() : destination);
  }

  /** Unknown if the write gives none, because the table may exist with its own. */
  private static @Nullable List<Partitioning> partitioning(AppliedIo io) {
    return io.call("getJsonTimePartitioning")
        .text()
        .map(JsonText::parse)
        .map(BigQueryWrites::partitioning)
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
