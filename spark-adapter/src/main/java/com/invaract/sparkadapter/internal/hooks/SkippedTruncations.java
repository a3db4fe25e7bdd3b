package com.invaract.sparkadapter.internal.hooks;

import static java.util.stream.Collectors.joining;

import com.invaract.enforcement.spi.run.DatasetRoles;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.sparkadapter.internal.shim.FileSink;
import com.invaract.sparkadapter.internal.shim.SparkMethod;
import com.invaract.sparkadapter.internal.standin.TableName;
import com.invaract.sparkadapter.internal.statement.Connector;
import com.invaract.sparkadapter.internal.statement.DirectoryLookup;
import com.invaract.sparkadapter.internal.statement.V2Definitions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.streaming.WriteToStreamStatement;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.V1Table;
import org.apache.spark.sql.execution.command.DDLUtils;
import org.apache.spark.sql.types.StructType;

/** The tables that a pipeline takes for empty, and that still hold the rows of its last run. */
final class SkippedTruncations {
  /** The columns of each table before the pipeline altered them, by the table's quoted name. */
  private final Map<String, StructType> before = new ConcurrentHashMap<>();

  /** The pipeline's columns, where they were taken back. It tries a failed flow again. */
  private final Map<String, StructType> undone = new ConcurrentHashMap<>();

  /**
   * Whether the table is to keep its rows. A streaming table isn't: its full refresh has already
   * reset the checkpoint, so the next run would add the same rows again. Nor is one that the job
   * may not overwrite: its truncation is refused, before the pipeline alters its columns.
   */
  boolean skip(TableName name, DatasetRoles roles, DatasetResolver datasets) {
    String key = quoted(name.catalog().name(), name.identifier(), datasets);
    before.remove(key);
    undone.remove(key);
    Optional<TableHandle> kept =
        TableHandle.load(name.catalog(), name.identifier())
            .filter(table -> roles.mayBeOverwritten(datasets.of(table).get(0)))
            .filter(table -> holdsOnlyBatches(table, datasets));
    kept.ifPresent(table -> before.put(key, V2Definitions.schema(table)));
    return kept.isPresent();
  }

  private static boolean holdsOnlyBatches(TableHandle handle, DatasetResolver datasets) {
    if (handle.table() instanceof V1Table v1) {
      CatalogTable table = v1.v1Table();
      Set<String> entries =
          datasets.of(table).storage().map(new DirectoryLookup(datasets)::entries).orElse(Set.of());
      // Hive's overwrite leaves the partitions that get no row.
      return !(DDLUtils.isHiveTable(table) && table.partitionColumnNames().nonEmpty())
          && !entries.isEmpty()
          && !entries.contains(FileSink.LOG);
    }
    // An AUTO CDC flow is a stream that writes in batches.
    return Stream.of(handle.table().columns())
            .noneMatch(column -> column.name().startsWith("__spark_autocdc_"))
        && datasets.connectors().any(Connector.class, each -> each.holdsOnlyBatches(handle));
  }

  /** Runs the write. If it fails, a table of the session's catalog gets its old columns back. */
  void refill(TableIdentifier table, DatasetResolver datasets, Runnable write) {
    String key = quoted(datasets.catalog().qualifyIdentifier(table), datasets);
    Optional.ofNullable(undone.remove(key)).ifPresent(again -> setColumns(table, again, datasets));
    boolean written = false;
    try {
      write.run();
      written = true;
      before.remove(key);
    } finally {
      StructType old = before.get(key);
      if (!written && old != null) {
        StructType altered = columnsOf(table, datasets);
        if (!altered.equals(old)) {
          setColumns(table, old, datasets);
          undone.put(key, altered);
        }
      }
    }
  }

  /** For a table that turns out to be a streaming table from now on. */
  void carryOutFor(WriteToStreamStatement start, DatasetResolver datasets) {
    Optional<String> table =
        Scala.optional(start.catalogAndIdent())
            .map(name -> quoted(name._1().name(), name._2(), datasets))
            .or(
                () ->
                    Scala.optional(start.catalogTable())
                        .map(v1 -> quoted(v1.identifier(), datasets)))
            .filter(before::containsKey);
    if (table.isPresent()) {
      datasets.session().sql("TRUNCATE TABLE " + table.get());
      before.remove(table.get());
      FileSink.of(start.sink()).ifPresent(sink -> createLog(sink, datasets));
    }
  }

  /** The sink has made its log already, and the truncation has deleted it. */
  private static void createLog(FileSink sink, DatasetResolver datasets) {
    StreamDirectory log = new StreamDirectory(new Path(sink.path(), FileSink.LOG), datasets);
    try {
      log.files().mkdirs(log.path());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static StructType columnsOf(TableIdentifier table, DatasetResolver datasets) {
    return datasets.catalog().getTempViewOrPermanentTableMetadata(table).schema();
  }

  private static void setColumns(
      TableIdentifier table, StructType columns, DatasetResolver datasets) {
    SparkMethod.SET_SCHEMA.run(datasets.catalog(), table, columns);
    datasets.catalog().refreshTable(table);
  }

  private static String quoted(TableIdentifier table, DatasetResolver datasets) {
    return quoted(
        DatasetResolver.SESSION_CATALOG,
        Identifier.of(new String[] {table.database().get()}, table.table()),
        datasets);
  }

  private static String quoted(String catalog, Identifier table, DatasetResolver datasets) {
    boolean ignoresCase =
        catalog.equals(DatasetResolver.SESSION_CATALOG) && !datasets.conf().caseSensitiveAnalysis();
    List<String> parts = new ArrayList<>(List.of(catalog));
    parts.addAll(List.of(table.namespace()));
    parts.add(table.name());
    return parts.stream()
        .map(part -> ignoresCase ? part.toLowerCase(Locale.ROOT) : part)
        .map(part -> "`" + part.replace("`", "``") + "`")
        .collect(joining("."));
  }
}
