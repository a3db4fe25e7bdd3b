package com.invaract.sparkadapter.internal.connector.delta;

import com.invaract.contract.SaveMode;
import com.invaract.sparkadapter.internal.Callers;
import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.Datasets;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.Statement;
import com.invaract.sparkadapter.internal.statement.Streams;
import com.invaract.sparkadapter.internal.statement.V1Writes;
import com.invaract.sparkadapter.internal.statement.V2Writes;
import com.invaract.verification.internal.facts.Write;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OverwriteByExpression;
import org.apache.spark.sql.catalyst.plans.logical.ReplaceTableAsSelect;
import org.apache.spark.sql.catalyst.streaming.WriteToStream;
import org.apache.spark.sql.delta.DeltaLog;
import org.apache.spark.sql.delta.catalog.DeltaTableV2;
import org.apache.spark.sql.delta.commands.CreateDeltaTableCommand;
import org.apache.spark.sql.delta.sources.DeltaDataSource;
import org.apache.spark.sql.delta.sources.DeltaSink;
import org.apache.spark.sql.execution.datasources.SaveIntoDataSourceCommand;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;

/**
 * Writes of a query's rows to Delta, which takes an overwrite's scope and an existing table's
 * partitioning its own way.
 */
final class DeltaWrites {
  private DeltaWrites() {}

  static Optional<Effect> effect(LogicalPlan command, Datasets datasets) {
    if (command instanceof SaveIntoDataSourceCommand save
        && save.dataSource() instanceof DeltaDataSource) {
      Options options = Options.of(save.options());
      return options
          .get("path")
          .map(
              path ->
                  onto(
                      V1Writes.toSource(save, datasets),
                      () -> partitionColumns(datasets.session(), new Path(path), save.options()),
                      options,
                      datasets));
    }
    if (command instanceof OverwriteByExpression overwrite
        && overwrite.table() instanceof DataSourceV2Relation relation
        && relation.table() instanceof DeltaTableV2) {
      Change change = V2Writes.toTable(command, relation, datasets);
      return Optional.of(
          overwrite.deleteExpr().foldable()
              ? scoped(change, Options.of(overwrite.writeOptions()), datasets)
              : change);
    }
    if (command instanceof ReplaceTableAsSelect replace
        && DeltaConnector.isDelta(replace.tableSpec(), datasets)
        && Callers.inSaveAsTable()) {
      // Delta treats this one way to replace a table as a plain overwrite.
      ResolvedIdentifier name = (ResolvedIdentifier) replace.name();
      Supplier<List<String>> existing =
          () ->
              TableHandle.load(name.catalog(), name.identifier())
                  .map(
                      table ->
                          table.partitioning().stream().map(Write.Partitioning::column).toList())
                  .orElse(List.of());
      return Optional.of(
          onto(
              V2Writes.toNewTable(command, datasets),
              existing,
              Options.of(replace.writeOptions()),
              datasets));
    }
    if (command instanceof CreateDeltaTableCommand create) {
      boolean createsEmptyTable =
          create.query().isEmpty() && create.mode() != org.apache.spark.sql.SaveMode.Overwrite;
      return Optional.of(
          createsEmptyTable
              ? Effect.NONE
              : Statement.uncheckable(command).on(datasets.of(create.table())));
    }
    if (command instanceof WriteToStream start && start.sink() instanceof DeltaSink sink) {
      Change change =
          Streams.to(
              start, DeltaConnector.dataset(sink.catalogTable(), sink.path(), datasets), datasets);
      List<String> given = Scala.list(sink.partitionColumns());
      return Optional.of(
          change.partitionedBy(
              given.isEmpty()
                  ? partitionColumns(datasets.session(), sink.path(), Scala.emptyMap())
                  : given));
    }
    return Optional.empty();
  }

  /** A writer that names no partition columns keeps those of the table that is there. */
  private static Effect onto(
      Change change, Supplier<List<String>> existing, Options options, Datasets datasets) {
    boolean startsAfresh =
        change.saveMode() == SaveMode.OVERWRITE && options.is("overwriteSchema", "true");
    boolean inherits = !startsAfresh && List.of().equals(change.partitioning());
    return scoped(inherits ? change.partitionedBy(existing.get()) : change, options, datasets);
  }

  private static Change scoped(Change change, Options options, Datasets datasets) {
    String mode =
        options
            .get("partitionOverwriteMode")
            .orElseGet(() -> datasets.conf().partitionOverwriteMode().toString());
    return options.get("replaceWhere").isPresent()
        ? change.selective()
        : change.overwriting(mode.equalsIgnoreCase("dynamic"), 0);
  }

  /** Delta caches the log, so the write itself reuses this one. */
  private static List<String> partitionColumns(
      SparkSession session, Path table, scala.collection.immutable.Map<String, String> options) {
    return Scala.list(
        DeltaLog.forTable(session, table, options)
            .unsafeVolatileSnapshot()
            .metadata()
            .partitionColumns());
  }
}
