package com.invaract.sparkadapter.internal.connector.iceberg;

import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.SparkTypes;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.sparkadapter.internal.shim.SparkReflection;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.CommandTable;
import com.invaract.sparkadapter.internal.statement.Connector;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.RunningWrite;
import com.invaract.sparkadapter.internal.statement.Statement;
import com.invaract.sparkadapter.internal.statement.TableVersions;
import com.invaract.sparkadapter.internal.statement.V2Definitions;
import com.invaract.sparkadapter.internal.statement.V2Writes;
import com.invaract.sparkadapter.internal.statement.WritePayload;
import com.invaract.sparkadapter.internal.table.ExistingTable;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Locations;
import com.invaract.verification.spi.plan.SideDoors;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;
import org.apache.iceberg.spark.PathIdentifier;
import org.apache.iceberg.spark.SparkCatalog;
import org.apache.iceberg.spark.SparkSessionCatalog;
import org.apache.iceberg.spark.SparkWriteConf;
import org.apache.iceberg.spark.SparkWriteOptions;
import org.apache.iceberg.spark.source.SparkChangelogTable;
import org.apache.iceberg.spark.source.SparkTable;
import org.apache.spark.sql.catalyst.plans.logical.AppendData;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OverwriteByExpression;
import org.apache.spark.sql.catalyst.plans.logical.OverwritePartitionsDynamic;
import org.apache.spark.sql.catalyst.plans.logical.TableSpecBase;
import org.apache.spark.sql.catalyst.plans.logical.V2CreateTablePlan;
import org.apache.spark.sql.catalyst.plans.logical.V2WriteCommand;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.types.DataType$;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** Iceberg tables, in any of its catalogs or by path. */
public final class IcebergConnector implements Connector {
  private static final String FORMAT = "iceberg";
  private static final Set<String> FEED_COLUMNS =
      Set.of("_change_type", "_change_ordinal", "_commit_snapshot_id");

  /** What may follow a table's name to read it at some point, on some branch, or as its changes. */
  private static final Pattern SELECTOR =
      Pattern.compile("(?i)changes|(branch|tag|snapshot_id|at_timestamp)_.+");

  /** Iceberg's SQL extensions are a jar of their own, outside the bundled runtime. */
  private final boolean hasExtensions =
      SparkReflection.hasClass(
          "org.apache.spark.sql.catalyst.plans.logical.CreateOrReplaceBranch",
          IcebergConnector.class.getClassLoader());

  @Override
  public CommandTable commands() {
    return IcebergCommandTable.TABLE;
  }

  @Override
  public Optional<Effect> effect(LogicalPlan command, DatasetResolver datasets) {
    if (command instanceof AppendData append && IcebergReleases.isCompaction(append)) {
      return Optional.of(Effect.NONE);
    }
    if (command instanceof OverwriteByExpression overwrite
        && overwrite.table() instanceof DataSourceV2Relation relation
        && relation.table() instanceof SparkTable
        && overwrite.deleteExpr().foldable()
        && Options.of(overwrite.writeOptions()).is(SparkWriteOptions.OVERWRITE_MODE, "dynamic")) {
      return Optional.of(V2Writes.toTable(command, relation, datasets).overwriting(true, 0));
    }
    if (command instanceof V2CreateTablePlan create) {
      List<Effect> elsewhere = new IcebergProperties(command, datasets).ofNewTable(create);
      return elsewhere.isEmpty()
          ? Optional.empty()
          : Statement.asSparkRunsIt(command, datasets).map(own -> Effect.all(own, elsewhere));
    }
    return new IcebergProperties(command, datasets)
        .effect()
        .or(() -> hasExtensions ? IcebergCommands.effect(command, datasets) : Optional.empty());
  }

  @Override
  public List<DatasetRef> table(TableHandle handle, DatasetResolver datasets) {
    org.apache.iceberg.Table table;
    if (handle.table() instanceof SparkTable current) {
      table = current.table();
    } else if (handle.table() instanceof SparkChangelogTable changes) {
      table = IcebergReleases.tableOf(changes);
    } else {
      return List.of();
    }
    // A metadata table, such as t.snapshots, gives its table's location but is not that dataset.
    boolean isMetadata = table instanceof org.apache.iceberg.BaseMetadataTable;
    List<Address> stored =
        List.of(datasets.storage().of(table.location() + (isMetadata ? "#metadata" : "")));
    CatalogPlugin catalog = handle.catalog();
    Identifier name = handle.name();
    if (catalog == null || name == null || name instanceof PathIdentifier) {
      return List.of(new DatasetRef(stored, FORMAT, null));
    }
    return List.of(
        inCatalog(
            catalog, withoutSelector(name, table), isMetadata ? List.of() : stored, datasets));
  }

  @Override
  public Optional<DatasetRef> newTable(
      CatalogPlugin catalog, Identifier name, TableSpecBase spec, DatasetResolver datasets) {
    boolean asked = Scala.optional(spec.provider()).orElse(FORMAT).equalsIgnoreCase(FORMAT);
    if (!(catalog instanceof SparkCatalog
        || (catalog instanceof SparkSessionCatalog<?> && asked))) {
      return Optional.empty();
    }
    if (name.name().contains("/")) {
      return Optional.of(DatasetRef.of(datasets.storage().of(name.name()), FORMAT));
    }
    // Other kinds of catalog choose the place only as they create the table.
    Optional<String> inWarehouse =
        datasets
            .catalogSetting(catalog, "type")
            .filter("hadoop"::equalsIgnoreCase)
            .flatMap(type -> datasets.catalogSetting(catalog, "warehouse"))
            .map(root -> root + "/" + String.join("/", name.namespace()) + "/" + name.name());
    return Optional.of(
        inCatalog(
            catalog,
            name,
            datasets.paths(Scala.optional(spec.location()).or(() -> inWarehouse)),
            datasets));
  }

  @Override
  public Optional<ExistingTable> existingTable(TableHandle handle, DatasetResolver datasets) {
    return handle.table() instanceof SparkTable table
        ? Optional.of(IcebergColumns.of(table.table(), ExistingTable.namesOf(datasets.conf())))
        : Optional.empty();
  }

  @Override
  public Set<String> feedColumns(LogicalPlan leaf) {
    return leaf instanceof DataSourceV2Relation relation
            && relation.table() instanceof SparkChangelogTable
        ? FEED_COLUMNS
        : Set.of();
  }

  /** With schema merging on, Iceberg commits the new schema as the write is optimized. */
  @Override
  public boolean changesWhenPlanned(LogicalPlan command, DatasetResolver datasets) {
    return command instanceof V2WriteCommand write
        && write.table() instanceof DataSourceV2Relation relation
        && relation.table() instanceof SparkTable table
        && SparkReflection.construct(
                SparkWriteConf.class, datasets.session(), table.table(), writeOptions(command))
            .mergeSchema()
        && !DataType$.MODULE$.equalsIgnoreCompatibleNullability(
            write.query().schema(), relation.schema());
  }

  private static CaseInsensitiveStringMap writeOptions(LogicalPlan write) {
    scala.collection.Map<String, String> options = Scala.emptyMap();
    if (write instanceof AppendData append) {
      options = append.writeOptions();
    } else if (write instanceof OverwriteByExpression overwrite) {
      options = overwrite.writeOptions();
    } else if (write instanceof OverwritePartitionsDynamic overwrite) {
      options = overwrite.writeOptions();
    }
    return new CaseInsensitiveStringMap(Scala.map(options));
  }

  @Override
  public Optional<SideDoors> sideDoors(LogicalPlan leaf, DatasetResolver datasets) {
    return IcebergSideDoors.sideDoors(leaf, datasets);
  }

  @Override
  public boolean readsOtherVersion(LogicalPlan leaf, DatasetResolver datasets) {
    return IcebergVersions.readsOtherVersion(leaf, datasets);
  }

  @Override
  public boolean holdsOnlyBatches(TableHandle handle) {
    return handle.table() instanceof SparkTable table
        && table.table().currentSnapshot() != null
        && StreamSupport.stream(table.table().snapshots().spliterator(), false)
            .noneMatch(each -> each.summary().containsKey("spark.sql.streaming.queryId"));
  }

  @Override
  public boolean writesAside(LogicalPlan command, DatasetResolver datasets) {
    return IcebergVersions.writesAside(command, datasets);
  }

  @Override
  public Runnable watchCommits(Supplier<List<RunningWrite>> running) {
    IcebergCommits.watch(running);
    return () -> {};
  }

  @Override
  public Optional<TableVersions> versions(DatasetRef table, DatasetResolver datasets) {
    return FORMAT.equals(table.format())
        ? Optional.of(new IcebergRollback(table, datasets))
        : Optional.empty();
  }

  /** The table keeps its columns, and has rows that it holds in one of its snapshots. */
  static Change withSameColumns(LogicalPlan command, TableHandle table, DatasetResolver datasets) {
    return V2Definitions.altered(
        command,
        table,
        new WritePayload.Kept(SparkTypes.members(V2Definitions.schema(table))),
        datasets);
  }

  private static Identifier withoutSelector(Identifier name, org.apache.iceberg.Table table) {
    String[] namespace = name.namespace();
    if (namespace.length > 0
        && SELECTOR.matcher(name.name()).matches()
        && !table.name().endsWith("." + name.name())) {
      return Identifier.of(
          Arrays.copyOf(namespace, namespace.length - 1), namespace[namespace.length - 1]);
    }
    return name;
  }

  static DatasetRef inCatalog(
      CatalogPlugin catalog, Identifier name, List<Address> stored, DatasetResolver datasets) {
    String address =
        datasets
            .catalogSetting(catalog, "uri")
            .or(() -> datasets.catalogSetting(catalog, "warehouse"))
            .map(Locations::service)
            .orElseGet(
                () ->
                    datasets.catalogSetting(catalog, "catalog-impl").isEmpty()
                        ? datasets.metastore().address()
                        : null);
    return DatasetResolver.registered(
        stored, FORMAT, DatasetResolver.identity(FORMAT, catalog, address, name));
  }
}
