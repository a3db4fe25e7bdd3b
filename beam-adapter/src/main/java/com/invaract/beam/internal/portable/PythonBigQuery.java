package com.invaract.beam.internal.portable;

import com.fasterxml.jackson.databind.JsonNode;
import com.invaract.beam.internal.dataset.BigQueryColumns;
import com.invaract.beam.internal.dataset.BigQueryWrites;
import com.invaract.beam.internal.graph.Destination;
import com.invaract.beam.internal.graph.StepRole;
import com.invaract.contract.DataType.Member;
import com.invaract.verification.spi.dataset.BigQueryTable;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Write.Partitioning;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code ReadFromBigQuery} and {@code WriteToBigQuery}. Nothing here calls the service. */
final class PythonBigQuery {
  private PythonBigQuery() {}

  /** A query is opaque. A read of selected fields does not tell the table's columns. */
  static StepRole read(PortableTransform transform) {
    JsonNode arguments = transform.config().path("kwargs");
    List<Member> columns =
        arguments.hasNonNull("selected_fields") ? null : transform.outputColumns();
    return table(transform, arguments.path("table"), arguments)
        .<StepRole>map(table -> new StepRole.Source(table, columns))
        .orElseGet(StepRole.OpaqueSource::new);
  }

  static StepRole write(PortableTransform transform) {
    JsonNode write = transform.config();
    JsonNode reference = write.path("table_reference");
    Optional<DatasetRef> found = table(transform, reference, write);
    if (found.isEmpty()) {
      return StepRole.UnverifiableSink.computed();
    }
    DatasetRef table = found.get();
    JsonNode changes = write.path("use_cdc_writes");
    if (changes.asBoolean() || changes.isObject()) {
      return new StepRole.UnverifiableSink(
          "updates and deletes rows of " + table.describe() + " as each row says",
          "Take out use_cdc_writes, append the changes to a table of their own, and merge them in BigQuery.",
          table);
    }
    Destination destination =
        Destination.of(
            table,
            columns(transform),
            BigQueryWrites.saveMode(write.path("write_disposition").asText()),
            partitioning(write));
    boolean namesPartition = reference.path("tableId").asText(reference.asText()).contains("$");
    return new StepRole.Sink(namesPartition ? destination.intoOnePartition() : destination);
  }

  /** Null for a schema that a function gives, or that BigQuery detects. */
  private static @Nullable List<Member> columns(PortableTransform transform) {
    JsonNode schema = transform.config().path("schema");
    if (schema.has("fields")) {
      return BigQueryColumns.of(schema.toString());
    }
    return PortableTransform.isSet(schema) ? null : transform.inputColumns();
  }

  /** Unknown if the write gives none, because the table may exist with its own. */
  private static @Nullable List<Partitioning> partitioning(JsonNode write) {
    JsonNode parameters = write.path("additional_bq_parameters");
    JsonNode key =
        parameters.path(
            parameters.has("rangePartitioning") ? "rangePartitioning" : "timePartitioning");
    return key.isObject() && PortableTransform.typeOf(key).isEmpty()
        ? BigQueryWrites.partitioning(key)
        : null;
  }

  /** A table is a {@code TableReference}, or text that the other arguments may complete. */
  private static Optional<DatasetRef> table(
      PortableTransform transform, JsonNode table, JsonNode arguments) {
    JsonNode options = transform.request();
    if (table.path("tableId").isTextual()) {
      return Optional.of(
          new BigQueryTable(
                  table.path("projectId").asText(options.path("project").textValue()),
                  table.path("datasetId").asText(),
                  table.path("tableId").asText().replaceFirst("[$@].*", ""))
              .toDataset());
    }
    // Beam takes the project for the table's only beside a dataset.
    String dataset = arguments.path("dataset").textValue();
    JsonNode project =
        (dataset != null && arguments.hasNonNull("project") ? arguments : options).path("project");
    return PortableTransform.text(table)
        .flatMap(spec -> BigQueryTable.parse(spec, project.textValue(), dataset))
        .map(BigQueryTable::toDataset);
  }
}
