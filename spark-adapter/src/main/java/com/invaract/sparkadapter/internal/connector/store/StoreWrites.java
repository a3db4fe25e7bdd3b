package com.invaract.sparkadapter.internal.connector.store;

import com.invaract.contract.PartitionOverwriteMode;
import com.invaract.contract.SaveMode;
import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.connector.store.Store.Access;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.SourceFormats;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.sparkadapter.internal.shim.Accessors;
import com.invaract.sparkadapter.internal.shim.StreamOptions;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.Statement;
import com.invaract.sparkadapter.internal.statement.WritePayload.Rows;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.plans.logical.AppendData;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.V2WriteCommand;
import org.apache.spark.sql.catalyst.streaming.WriteToStream;
import org.apache.spark.sql.execution.command.CreateDataSourceTableAsSelectCommand;
import org.apache.spark.sql.execution.datasources.InsertIntoDataSourceCommand;
import org.apache.spark.sql.execution.datasources.SaveIntoDataSourceCommand;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.streaming.OutputMode;

/** Spark's write commands, where their target is in a {@link Store}. */
record StoreWrites(LogicalPlan command, DatasetResolver datasets) {
  Optional<Effect> effect() {
    if (command instanceof SaveIntoDataSourceCommand save) {
      return Store.thatMade(save.dataSource())
          .or(() -> Store.ofFormat(SourceFormats.of(save.dataSource())))
          .map(
              store ->
                  byOptions(
                      store, Options.of(save.options()), save.query(), Change.mode(save.mode())));
    }
    if (command instanceof V2WriteCommand write
        && write.table() instanceof DataSourceV2Relation relation) {
      return Store.thatMade(relation.table()).map(store -> toTable(store, write, relation));
    }
    if (command instanceof WriteToStream start && start.catalogAndIdent().isEmpty()) {
      SaveMode mode = Change.mode(start.outputMode().equals(OutputMode.Complete()));
      return Store.thatMade(start.sink())
          .map(
              store ->
                  byOptions(store, StreamOptions.ofStartingStream(), start.inputQuery(), mode));
    }
    if (command instanceof InsertIntoDataSourceCommand insert) {
      BaseRelation relation = insert.logicalRelation().relation();
      return Store.thatMade(relation)
          .flatMap(store -> unlessAsRead(store, StoreConnector.optionsOf(store, relation)));
    }
    if (command instanceof CreateDataSourceTableAsSelectCommand create) {
      return Store.ofFormat(SourceFormats.ofTable(create.table(), datasets.conf()))
          .flatMap(store -> unlessAsRead(store, Options.of(create.table().storage().properties())));
    }
    return Optional.empty();
  }

  private Effect byOptions(Store store, Options options, LogicalPlan query, SaveMode mode) {
    DatasetRef target = store.datasets(options, Access.WRITE).get(0);
    Change write = Change.write(command, target, Rows.of(query), mode);
    return refusal(store, options)
        .orElseGet(() -> store == Store.BIGQUERY ? toBigQuery(write, options) : write);
  }

  private Effect toTable(Store store, V2WriteCommand write, DataSourceV2Relation relation) {
    TableHandle table = TableHandle.of(relation);
    Options options = table.options().and(Accessors.options(write, "writeOptions"));
    TableHandle written = new TableHandle(table.table(), table.catalog(), table.name(), options);
    DatasetRef target = StoreConnector.datasets(store, written, Access.WRITE).get(0);
    Change change =
        Change.write(
                command,
                target,
                Rows.of(write.query()).insertedBy(command),
                Change.mode(!(command instanceof AppendData)))
            .withPartitioning(table.partitioning());
    return refusal(store, options).orElse(change);
  }

  /** Spark's own rules name this command's target as a read would, so the two must agree. */
  private Optional<Effect> unlessAsRead(Store store, Options options) {
    List<DatasetRef> written = store.datasets(options, Access.WRITE);
    return written.equals(store.datasets(options, Access.READ))
        ? refusal(store, options)
        : Optional.of(Statement.uncheckable(command, datasets));
  }

  /** It has no target, so that it is refused under scratch too: the option may reach any table. */
  private Optional<Effect> refusal(Store store, Options options) {
    return store
        .uncheckableOption(options)
        .map(
            option ->
                Effect.Refused.of(
                    command,
                    "has the option "
                        + option
                        + ", with which "
                        + store.format()
                        + " may change data in a way that can't be checked",
                    "Leave the option out, and do that work in the job's query or outside the job."));
  }

  /** An existing table's partitioning is not known from the options. */
  private static Change toBigQuery(Change write, Options options) {
    Change change =
        options.get("partitionField").map(key -> write.partitionedBy(List.of(key))).orElse(write);
    String table = options.get("table").or(() -> options.get("path")).orElse("");
    if (options.get("datePartition").isPresent() || table.contains("$")) {
      return change.overwriting(false, 1).selective().withScope(null);
    }
    return WarehouseNames.bigQuerySetting(options, SQLConf.PARTITION_OVERWRITE_MODE().key())
            .filter("dynamic"::equalsIgnoreCase)
            .isPresent()
        ? change.overwriting(true, 0).withScope(PartitionOverwriteMode.DYNAMIC)
        : change;
  }
}
