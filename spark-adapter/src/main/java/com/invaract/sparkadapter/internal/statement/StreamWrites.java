package com.invaract.sparkadapter.internal.statement;

import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.CsvDialects;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.SourceFormats;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.sparkadapter.internal.shim.FileSink;
import com.invaract.sparkadapter.internal.shim.StreamOptions;
import com.invaract.sparkadapter.internal.statement.WritePayload.Rows;
import com.invaract.sparkadapter.internal.table.ColumnExpressions;
import com.invaract.sparkadapter.internal.table.ExistingTable;
import com.invaract.sparkadapter.internal.table.TextStorage;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.streaming.WriteToStream;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.execution.streaming.Sink;
import org.apache.spark.sql.execution.streaming.sources.ForeachBatchSink;
import org.apache.spark.sql.execution.streaming.sources.ForeachWriterTable;
import org.apache.spark.sql.streaming.OutputMode;
import scala.Tuple2;

/** The start of a streaming query. */
public final class StreamWrites {
  private static final Set<String> KEEP_NOTHING =
      Set.of(
          "org.apache.spark.sql.execution.datasources.noop.NoopTable$",
          "org.apache.spark.sql.execution.streaming.ConsoleTable$",
          "org.apache.spark.sql.execution.streaming.sources.MemorySink");

  private StreamWrites() {}

  static boolean keepsNothing(Table sink) {
    return KEEP_NOTHING.contains(sink.getClass().getName());
  }

  static Optional<Effect> effect(LogicalPlan command, DatasetResolver datasets) {
    if (!(command instanceof WriteToStream start)) {
      return Optional.empty();
    }
    Table sink = start.sink();
    // What a foreachBatch function writes is checked as it writes it.
    if (keepsNothing(sink) || sink instanceof ForeachBatchSink<?>) {
      return Optional.of(Effect.NONE);
    }
    if (sink instanceof ForeachWriterTable<?>) {
      return Optional.of(
          Effect.Refused.of(
              command,
              "hands each row to the job's own code through foreach, which may store it anywhere",
              "Use foreachBatch, and write each batch with Spark."));
    }
    FileSink files = FileSink.of(sink).orElse(null);
    if (files != null) {
      String format = SourceFormats.of(files.fileFormat());
      DatasetRef directory =
          CsvDialects.ofSource(
              DatasetRef.of(datasets.storage().of(files.path()), format), files::options);
      List<String> keys = files.partitionColumns();
      TextStorage text = TextStorage.ofFiles(format, files::options, keys);
      return Optional.of(
          to(start, directory, datasets)
              .withRows(
                  rows ->
                      rows.storedAs(text)
                          .into(
                              () ->
                                  Scala.optional(start.catalogTable())
                                      .map(table -> ofFiles(table, datasets))))
              .partitionedBy(keys));
    }
    if (sink instanceof Sink) {
      return Optional.of(
          to(
              start,
              DatasetRef.of(new Address.Unnamed(sink.getClass().getSimpleName()), null),
              datasets));
    }
    Tuple2<TableCatalog, Identifier> name = Scala.orNull(start.catalogAndIdent());
    TableHandle table =
        name == null
            ? new TableHandle(sink, null, null, StreamOptions.ofStartingStream())
            : new TableHandle(sink, name._1(), name._2(), Options.NONE);
    return Optional.of(
        to(start, datasets.of(table).get(0), datasets)
            .withRows(rows -> rows.into(() -> V2Writes.existing(table, datasets)))
            .withPartitioning(table.partitioning()));
  }

  /** A stream into {@code sink}, or into the catalog table that {@code toTable} named. */
  public static Change to(WriteToStream start, DatasetRef sink, DatasetResolver datasets) {
    // A stream writes with its own options, not with those of its table.
    DatasetRef target =
        start.catalogTable().isDefined()
            ? datasets.of(start.catalogTable().get()).withCsvOptions(sink.csvOptions())
            : sink;
    return Change.write(
        start,
        target,
        Rows.of(start.inputQuery()),
        Change.mode(start.outputMode().equals(OutputMode.Complete())));
  }

  /** The stream's files are written as they are, and read back with the table's columns. */
  private static ExistingTable ofFiles(CatalogTable table, DatasetResolver datasets) {
    return new ExistingTable(
        table.schema(),
        ExistingTable.namesOf(datasets.conf()),
        (column, given) -> false,
        (column, row) ->
            Scala.optional(column.getExistenceDefaultValue())
                .flatMap(sql -> ColumnExpressions.resolve(sql, column, row, datasets.session())),
        () -> true);
  }
}
