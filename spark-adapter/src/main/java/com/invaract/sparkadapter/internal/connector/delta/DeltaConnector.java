package com.invaract.sparkadapter.internal.connector.delta;

import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.sparkadapter.internal.shim.SparkReflection;
import com.invaract.sparkadapter.internal.shim.StreamShim;
import com.invaract.sparkadapter.internal.statement.AssignmentRewriter;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.CommandTable;
import com.invaract.sparkadapter.internal.statement.Connector;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.RunningWrite;
import com.invaract.sparkadapter.internal.statement.TableVersions;
import com.invaract.sparkadapter.internal.table.ExistingTable;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.TableSpecBase;
import org.apache.spark.sql.catalyst.streaming.StreamingRelationV2;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.delta.Snapshot;
import org.apache.spark.sql.delta.catalog.DeltaTableV2;
import org.apache.spark.sql.delta.commands.cdc.CDCReader;
import org.apache.spark.sql.delta.files.TahoeFileIndex;
import org.apache.spark.sql.delta.files.TahoeLogFileIndex;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import scala.Option;
import scala.Product;

/** Delta tables, by name and by path. */
public final class DeltaConnector implements Connector {
  static final String FORMAT = "delta";

  private static final Set<String> FEED_COLUMNS =
      Set.of("_change_type", "_commit_version", "_commit_timestamp");

  @Override
  public CommandTable commands() {
    return DeltaCommandTable.TABLE;
  }

  @Override
  public Optional<Effect> effect(LogicalPlan command, DatasetResolver datasets) {
    return DeltaTableCommands.effect(command, datasets)
        .or(() -> DeltaWrites.effect(command, datasets))
        .or(() -> DeltaRowChanges.effect(command, datasets));
  }

  @Override
  public Optional<ExistingTable> existingTable(TableHandle handle, DatasetResolver datasets) {
    return handle.table() instanceof DeltaTableV2 table
        ? DeltaColumns.of(
            table.initialSnapshot(), ExistingTable.TypeRule.WIDENS, datasets.session())
        : Optional.empty();
  }

  @Override
  public boolean holdsOnlyBatches(TableHandle handle) {
    return handle.table() instanceof DeltaTableV2 table
        && table.initialSnapshot().numOfFiles() > 0
        && table.initialSnapshot().setTransactions().isEmpty();
  }

  @Override
  public Optional<LogicalPlan> withValues(LogicalPlan command, AssignmentRewriter assigned) {
    return DeltaRowChanges.withValues(command, assigned);
  }

  @Override
  public boolean skips(Change write, Options options, DatasetResolver datasets) {
    return DeltaSkips.includes(write, options, datasets);
  }

  @Override
  public List<DatasetRef> relation(LogicalRelation relation, DatasetResolver datasets) {
    if (relation.relation() instanceof HadoopFsRelation files
        && files.location() instanceof TahoeFileIndex index) {
      return List.of(dataset(Option.empty(), index.path(), datasets));
    }
    if (relation.relation() instanceof CDCReader.DeltaCDFRelation feed) {
      // The class that pairs the snapshot with a schema mode has moved between releases.
      Snapshot snapshot = (Snapshot) ((Product) feed.productElement(0)).productElement(0);
      return List.of(dataset(Option.empty(), snapshot.deltaLog().dataPath(), datasets));
    }
    return List.of();
  }

  @Override
  public List<DatasetRef> table(TableHandle handle, DatasetResolver datasets) {
    if (!(handle.table() instanceof DeltaTableV2 table)) {
      return List.of();
    }
    DatasetRef dataset = dataset(table.catalogTable(), table.path(), datasets);
    CatalogPlugin catalog = handle.catalog();
    Identifier name = handle.name();
    if (catalog != null
        && name != null
        && table.catalogTable().isDefined()
        && !catalog.name().equals(DatasetResolver.SESSION_CATALOG)) {
      return List.of(inOtherCatalog(catalog, name, dataset.addresses().subList(0, 1), datasets));
    }
    return List.of(dataset);
  }

  @Override
  public Optional<DatasetRef> newTable(
      CatalogPlugin catalog, Identifier name, TableSpecBase spec, DatasetResolver datasets) {
    if (!isDelta(spec, datasets)) {
      return Optional.empty();
    }
    if (name.namespace().length == 1
        && name.namespace()[0].equalsIgnoreCase(FORMAT)
        && name.name().contains("/")) {
      return Optional.of(dataset(Option.empty(), new Path(name.name()), datasets));
    }
    return Optional.of(
        catalog.name().equals(DatasetResolver.SESSION_CATALOG)
            ? datasets.ofNewInMetastore(FORMAT, FORMAT, name, spec)
            : inOtherCatalog(
                catalog, name, datasets.paths(Scala.optional(spec.location())), datasets));
  }

  @Override
  public Set<String> feedColumns(LogicalPlan leaf) {
    boolean isFeed =
        (leaf instanceof LogicalRelation relation
                && relation.relation() instanceof CDCReader.DeltaCDFRelation)
            || StreamShim.sourceOptions(leaf).filter(DeltaConnector::asksForFeed).isPresent()
            || (leaf instanceof StreamingRelationV2 table
                && asksForFeed(Options.of(table.extraOptions())));
    return isFeed ? FEED_COLUMNS : Set.of();
  }

  /** True for time travel and for a change feed. */
  @Override
  public boolean readsOtherVersion(LogicalPlan leaf, DatasetResolver datasets) {
    if (leaf instanceof DataSourceV2Relation relation) {
      return relation.table() instanceof DeltaTableV2 table && table.timeTravelOpt().isDefined();
    }
    return leaf instanceof LogicalRelation relation
        && (relation.relation() instanceof CDCReader.DeltaCDFRelation
            || (relation.relation() instanceof HadoopFsRelation files
                && files.location() instanceof TahoeFileIndex index
                && !(index instanceof TahoeLogFileIndex log && !log.isTimeTravelQuery())));
  }

  @Override
  public Runnable watchCommits(Supplier<List<RunningWrite>> running) {
    return SparkReflection.hasClass(
            "org.apache.spark.sql.delta.TransactionExecutionObserver",
            DeltaConnector.class.getClassLoader())
        ? new DeltaCommits(running)::watchThisThread
        : () -> {};
  }

  @Override
  public Optional<TableVersions> versions(DatasetRef table, DatasetResolver datasets) {
    return FORMAT.equals(table.format())
        ? Optional.of(new DeltaRestore(table, datasets))
        : Optional.empty();
  }

  static boolean isDelta(TableSpecBase spec, DatasetResolver datasets) {
    return Scala.optional(spec.provider())
        .orElseGet(() -> datasets.conf().defaultDataSourceName())
        .equalsIgnoreCase(FORMAT);
  }

  static DatasetRef dataset(Option<CatalogTable> table, Path path, DatasetResolver datasets) {
    return table.isDefined()
        ? datasets.of(table.get())
        : DatasetRef.of(datasets.storage().of(path.toUri()), FORMAT);
  }

  private static DatasetRef inOtherCatalog(
      CatalogPlugin catalog, Identifier name, List<Address> stored, DatasetResolver datasets) {
    String address = datasets.serviceOf(catalog.name());
    return DatasetResolver.registered(
        stored, FORMAT, DatasetResolver.identity(FORMAT, catalog, address, name));
  }

  private static boolean asksForFeed(Options options) {
    return options.is("readChangeFeed", "true") || options.is("readChangeData", "true");
  }
}
