package com.invaract.sparkadapter.internal.connector.delta;

import com.invaract.contract.SaveMode;
import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.sparkadapter.internal.shim.CallStackProbe;
import com.invaract.sparkadapter.internal.shim.SparkMethod;
import com.invaract.sparkadapter.internal.shim.SparkReflection;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.FilterBounds;
import com.invaract.sparkadapter.internal.statement.Statement;
import com.invaract.sparkadapter.internal.statement.StreamWrites;
import com.invaract.sparkadapter.internal.statement.V1Writes;
import com.invaract.sparkadapter.internal.statement.V2Writes;
import com.invaract.sparkadapter.internal.table.ExistingTable.TypeRule;
import com.invaract.sparkadapter.internal.table.TextStorage;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OverwriteByExpression;
import org.apache.spark.sql.catalyst.plans.logical.ReplaceTableAsSelect;
import org.apache.spark.sql.catalyst.streaming.WriteToStream;
import org.apache.spark.sql.delta.DeltaLog;
import org.apache.spark.sql.delta.Snapshot;
import org.apache.spark.sql.delta.catalog.DeltaTableV2;
import org.apache.spark.sql.delta.commands.CreateDeltaTableCommand;
import org.apache.spark.sql.delta.sources.DeltaDataSource;
import org.apache.spark.sql.delta.sources.DeltaSink;
import org.apache.spark.sql.execution.datasources.SaveIntoDataSourceCommand;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.jspecify.annotations.Nullable;

/** Writes of a query's rows to Delta, which has its own rules for overwrites and partitioning. */
final class DeltaWrites {
  /** Spark 4.1 sets this option, also on a Connect server, where the stack shows nothing. */
  private static final String BY_SAVE_AS_TABLE = "__v1_save_as_table_overwrite";

  /** Earlier releases ignore the options for that, and replace every row. */
  private static final boolean REPLACES_MATCHING_ROWS =
      SparkReflection.hasClass(
          "org.apache.spark.sql.delta.commands.DeltaInsertReplaceOnOrUsingCommand",
          DeltaLog.class.getClassLoader());

  private DeltaWrites() {}

  static Optional<Effect> effect(LogicalPlan command, DatasetResolver datasets) {
    if (command instanceof SaveIntoDataSourceCommand save
        && save.dataSource() instanceof DeltaDataSource) {
      Options options = Options.of(save.options());
      return options
          .get("path")
          .map(
              path ->
                  onto(
                      V1Writes.toSource(save, datasets),
                      snapshot(datasets.session(), new Path(path), save.options()),
                      options,
                      datasets));
    }
    if (command instanceof OverwriteByExpression overwrite
        && overwrite.table() instanceof DataSourceV2Relation relation
        && relation.table() instanceof DeltaTableV2) {
      Change change = V2Writes.toTable(command, relation, datasets);
      if (!overwrite.deleteExpr().foldable()) {
        return Optional.of(change);
      }
      Options options = Options.of(overwrite.writeOptions());
      return Optional.of(
          scoped(
              replacesSchema(change, options)
                  ? change.withRows(rows -> rows.into(Optional::empty))
                  : change,
              options,
              datasets));
    }
    if (command instanceof ReplaceTableAsSelect replace
        && DeltaConnector.isDelta(replace.tableSpec(), datasets)
        && (replace.writeOptions().contains(BY_SAVE_AS_TABLE) || CallStackProbe.inSaveAsTable())) {
      // Under saveAsTable, Delta runs a REPLACE as a plain overwrite.
      ResolvedIdentifier name = (ResolvedIdentifier) replace.name();
      Snapshot existing =
          replace.tableSpec().location().isDefined()
              ? snapshot(
                  datasets.session(),
                  new Path(replace.tableSpec().location().get()),
                  replace.writeOptions())
              : TableHandle.load(name.catalog(), name.identifier())
                  .map(
                      handle ->
                          handle.table() instanceof DeltaTableV2 table
                              ? table.initialSnapshot()
                              : null)
                  .orElse(null);
      return Optional.of(
          onto(
              V2Writes.toNewTable(command, datasets),
              existing,
              Options.of(replace.writeOptions()),
              datasets));
    }
    if (command instanceof CreateDeltaTableCommand create) {
      return Optional.of(Statement.uncheckable(command, datasets).on(datasets.of(create.table())));
    }
    if (command instanceof WriteToStream start && start.sink() instanceof DeltaSink sink) {
      Change change =
          StreamWrites.to(
              start, DeltaConnector.dataset(sink.catalogTable(), sink.path(), datasets), datasets);
      Snapshot table = snapshot(datasets.session(), sink.path(), Scala.emptyMap());
      Change given = change.partitionedBy(Scala.list(sink.partitionColumns()));
      boolean startsAfresh =
          change.saveMode() == SaveMode.OVERWRITE && sink.options().canOverwriteSchema();
      return Optional.of(
          into(
              given,
              startsAfresh ? null : table,
              DeltaColumns.ofStream(table, sink.options(), datasets.session()),
              datasets));
    }
    return Optional.empty();
  }

  private static Effect onto(
      Change change, @Nullable Snapshot table, Options options, DatasetResolver datasets) {
    return scoped(
        into(change, replacesSchema(change, options) ? null : table, TypeRule.WIDENS, datasets),
        options,
        datasets);
  }

  private static boolean replacesSchema(Change change, Options options) {
    return change.saveMode() == SaveMode.OVERWRITE
        && options.is("overwriteSchema", "true")
        && options.get("replaceWhere").isEmpty();
  }

  /** An existing table keeps its columns, and its partitioning unless the writer names one. */
  private static Change into(
      Change change, @Nullable Snapshot table, TypeRule types, DatasetResolver datasets) {
    Change partitioned =
        table != null && List.of().equals(change.partitioning())
            ? change.partitionedBy(Scala.list(table.metadata().partitionColumns()))
            : change;
    TextStorage text = TextStorage.ofTable(change.target(), partitioned.partitioning());
    // In the other modes, a table that is there is left alone.
    boolean mayExist =
        change.saveMode() == SaveMode.APPEND || change.saveMode() == SaveMode.OVERWRITE;
    return partitioned.withRows(
        rows ->
            rows.storedAs(text)
                .into(
                    () ->
                        table != null && mayExist
                            ? DeltaColumns.of(table, types, datasets.session())
                            : Optional.empty()));
  }

  private static Change scoped(Change change, Options options, DatasetResolver datasets) {
    if (REPLACES_MATCHING_ROWS
        && options.get("replaceOn").or(() -> options.get("replaceUsing")).isPresent()) {
      return change.selective();
    }
    String mode =
        options
            .get("partitionOverwriteMode")
            .orElseGet(() -> datasets.conf().partitionOverwriteMode().toString());
    return options
        .get("replaceWhere")
        .map(filter -> change.selective().boundedBy(FilterBounds.of(filter, datasets.session())))
        .orElseGet(() -> change.overwriting(mode.equalsIgnoreCase("dynamic"), 0));
  }

  /**
   * Delta caches the log, so the write itself reuses this one. Another writer may have moved it on.
   */
  static Snapshot snapshot(
      SparkSession session, Path table, scala.collection.immutable.Map<String, String> options) {
    return SparkMethod.DELTA_UPDATE.on(DeltaLog.forTable(session, table, options), Snapshot.class);
  }
}
