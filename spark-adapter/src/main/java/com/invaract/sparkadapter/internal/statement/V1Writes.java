package com.invaract.sparkadapter.internal.statement;

import com.invaract.contract.SaveMode;
import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.CsvDialects;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.Relations;
import com.invaract.sparkadapter.internal.dataset.SourceFormats;
import com.invaract.sparkadapter.internal.statement.WritePayload.Rows;
import com.invaract.sparkadapter.internal.table.TextStorage;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.OverwriteBounds;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.analysis.NoSuchDatabaseException;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.command.CreateDataSourceTableAsSelectCommand;
import org.apache.spark.sql.execution.command.DDLUtils;
import org.apache.spark.sql.execution.command.InsertIntoDataSourceDirCommand;
import org.apache.spark.sql.execution.datasources.DataSourceUtils;
import org.apache.spark.sql.execution.datasources.InsertIntoDataSourceCommand;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;
import org.apache.spark.sql.execution.datasources.SaveIntoDataSourceCommand;

/** Writes through DataSource V1: files, tables of the session's catalog, and {@code save}. */
public final class V1Writes {
  private V1Writes() {}

  static Optional<Effect> effect(LogicalPlan command, DatasetResolver datasets) {
    if (command instanceof InsertIntoHadoopFsRelationCommand insert) {
      return Optional.of(toFiles(insert, datasets));
    }
    if (command instanceof CreateDataSourceTableAsSelectCommand create) {
      return Optional.of(
          toNewTable(
              command,
              create.table(),
              Rows.of(create.query(), Scala.list(create.outputColumnNames())),
              create.mode(),
              datasets));
    }
    if (command instanceof InsertIntoDataSourceCommand insert) {
      DatasetRef target =
          Relations.datasets(insert.logicalRelation(), datasets).orElseThrow().get(0);
      return Optional.of(
          Change.write(
                  command,
                  target,
                  Rows.of(insert.query()).insertedBy(command),
                  Change.mode(insert.overwrite()))
              .partitionedBy(List.of()));
    }
    if (command instanceof InsertIntoDataSourceDirCommand insert) {
      DatasetRef target =
          DatasetRef.of(
              datasets.storage().of(insert.storage().locationUri().get()),
              SourceFormats.named(insert.provider(), datasets.conf()));
      Supplier<Options> options = () -> Options.of(insert.storage().properties());
      return Optional.of(
          Change.write(
                  command,
                  CsvDialects.ofSource(target, options),
                  Rows.of(insert.query())
                      .storedAs(TextStorage.ofFiles(target.format(), options, List.of())),
                  insert.overwrite() ? SaveMode.OVERWRITE : SaveMode.ERROR)
              .partitionedBy(List.of()));
    }
    if (command instanceof SaveIntoDataSourceCommand save) {
      return Optional.of(toSource(save, datasets));
    }
    return Optional.empty();
  }

  /** A {@code save} to a source that is not a file format. */
  public static Change toSource(SaveIntoDataSourceCommand save, DatasetResolver datasets) {
    Options options = Options.of(save.options());
    DatasetRef target = datasets.ofSource(SourceFormats.of(save.dataSource()), options).get(0);
    List<String> partitions =
        options
            .get(DataSourceUtils.PARTITIONING_COLUMNS_KEY())
            .map(json -> Scala.list(DataSourceUtils.decodePartitioningColumns(json)))
            .orElse(List.of());
    return Change.write(save, target, Rows.of(save.query()), Change.mode(save.mode()))
        .partitionedBy(partitions);
  }

  /** A CTAS or a {@code saveAsTable}, which in append mode may find the table there. */
  public static Change toNewTable(
      LogicalPlan command,
      CatalogTable table,
      Rows rows,
      org.apache.spark.sql.SaveMode mode,
      DatasetResolver datasets) {
    DatasetRef target = datasets.of(table);
    List<String> keys = Scala.list(table.partitionColumnNames());
    // Hive's own CSV writer trims nothing.
    TextStorage text =
        DDLUtils.isDatasourceTable(table)
            ? TextStorage.ofFiles(
                target.format(), () -> Options.of(table.storage().properties()), keys)
            : new TextStorage(keys, null);
    Rows given =
        mode == org.apache.spark.sql.SaveMode.Append
            ? Insertion.appendedByName(command, rows)
            : rows;
    return Change.write(command, target, given.storedAs(text), Change.mode(mode))
        .partitionedBy(keys)
        .overwriting(
            command instanceof CreateDataSourceTableAsSelectCommand
                && mode == org.apache.spark.sql.SaveMode.Overwrite
                && keepsOtherPartitions(table, datasets),
            0);
  }

  /**
   * {@code saveAsTable} drops the old table first, so its other partitions outlive a dynamic
   * overwrite only if it is external, and the new table takes over its directory.
   */
  private static boolean keepsOtherPartitions(CatalogTable table, DatasetResolver datasets) {
    String mode =
        Options.of(table.storage().properties())
            .get(DataSourceUtils.PARTITION_OVERWRITE_MODE())
            .orElseGet(() -> datasets.conf().partitionOverwriteMode().toString());
    if (!mode.equalsIgnoreCase("dynamic") || table.storage().locationUri().isEmpty()) {
      return false;
    }
    CatalogTable old;
    try {
      old = datasets.catalog().getTableMetadata(table.identifier());
    } catch (NoSuchDatabaseException | NoSuchTableException absent) {
      return true;
    }
    return old.tableType().equals(CatalogTableType.EXTERNAL())
        && datasets.storage().of(old.location()).equals(datasets.storage().of(table.location()));
  }

  private static Change toFiles(
      InsertIntoHadoopFsRelationCommand insert, DatasetResolver datasets) {
    String format = SourceFormats.of(insert.fileFormat());
    DatasetRef target =
        insert.catalogTable().isDefined()
            ? datasets.of(insert.catalogTable().get())
            : DatasetRef.of(datasets.storage().of(insert.outputPath().toUri()), format);
    List<String> keys = new ArrayList<>();
    for (Attribute key : Scala.list(insert.partitionColumns())) {
      keys.add(key.name());
    }
    Supplier<Options> options = () -> Options.of(insert.options());
    Rows rows =
        Rows.of(insert.query(), Scala.list(insert.outputColumnNames()))
            .storedAs(TextStorage.ofFiles(format, options, keys));
    // Only an insert has a file index; a save has no columns to line up with.
    Change change =
        Change.write(
                insert,
                CsvDialects.ofSource(target, options),
                insert.fileIndex().isDefined() ? rows.insertedBy(insert) : rows,
                Change.mode(insert.mode()))
            .partitionedBy(keys);
    return change.saveMode() == SaveMode.OVERWRITE
        ? change
            .overwriting(insert.dynamicPartitionOverwrite(), insert.staticPartitions().size())
            .boundedBy(OverwriteBounds.of(Scala.map(insert.staticPartitions()).keySet()))
        : change;
  }
}
