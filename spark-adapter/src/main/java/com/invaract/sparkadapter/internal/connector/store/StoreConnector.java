package com.invaract.sparkadapter.internal.connector.store;

import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.connector.store.Store.Access;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.sparkadapter.internal.shim.Accessors;
import com.invaract.sparkadapter.internal.shim.SparkReflection;
import com.invaract.sparkadapter.internal.shim.SqlExecutions;
import com.invaract.sparkadapter.internal.statement.Connector;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.sources.BaseRelation;

/** Reads and writes of the {@link Store}s, through DataSource V1 and V2. */
public final class StoreConnector implements Connector {
  private static final List<String> NAMING_OPTIONS = List.of("table", "database", "collection");

  @Override
  public Optional<Effect> effect(LogicalPlan command, DatasetResolver datasets) {
    return new StoreWrites(command, datasets).effect();
  }

  /** BigQuery's sink loads each batch of a stream from files that it writes first. */
  @Override
  public boolean isWritingLoadFiles(DatasetResolver datasets) {
    Object sink = SqlExecutions.currentSink(datasets.session().sparkContext()).orElse(null);
    return sink != null && Store.thatMade(sink).orElse(null) == Store.BIGQUERY;
  }

  /** For a stream's V1 source, and for a table of the session's catalog that points at a store. */
  @Override
  public List<Address> addresses(String format, Options options) {
    return Store.ofFormat(format)
        .map(
            store -> {
              List<DatasetRef> read = store.datasets(options, Access.READ);
              return (read.size() == 1 ? read.get(0) : store.unnamed()).addresses();
            })
        .orElse(List.of());
  }

  @Override
  public List<DatasetRef> relation(LogicalRelation relation, DatasetResolver datasets) {
    BaseRelation source = relation.relation();
    return Store.thatMade(source)
        .map(store -> store.datasets(optionsOf(store, source), Access.READ))
        .orElse(List.of());
  }

  @Override
  public List<DatasetRef> table(TableHandle handle, DatasetResolver datasets) {
    return Store.thatMade(handle.table())
        .map(store -> datasets(store, handle, Access.READ))
        .orElse(List.of());
  }

  /** A table from a store's own catalog has that entry's name, unless an option gives another. */
  static List<DatasetRef> datasets(Store store, TableHandle handle, Access access) {
    CatalogPlugin catalog = handle.catalog();
    Identifier name = handle.name();
    if (catalog == null
        || name == null
        || NAMING_OPTIONS.stream().anyMatch(key -> handle.options().get(key).isPresent())) {
      return store.datasets(handle.options(), access);
    }
    return List.of(
        DatasetResolver.registered(
            List.of(),
            store.format(),
            DatasetResolver.identity(store.format(), catalog, null, name)));
  }

  /** The options that a V1 relation was made with; none where it doesn't keep them. */
  static Options optionsOf(Store store, BaseRelation relation) {
    return switch (store) {
      case SNOWFLAKE, REDSHIFT -> Accessors.options(relation, "params", "parameters");
      case ELASTICSEARCH -> Accessors.options(relation, "parameters");
      case BIGQUERY -> ofBigQuery(relation);
      case MONGODB, CASSANDRA -> Options.NONE;
    };
  }

  /** The relation of a query reads a table that holds its result. */
  private static Options ofBigQuery(BaseRelation relation) {
    Class<?> declaring = relation.getClass();
    while (declaring.getSuperclass() != BaseRelation.class) {
      declaring = declaring.getSuperclass();
    }
    Object config = SparkReflection.field(relation, declaring, "options", Object.class);
    return Accessors.get(config, Optional.class, "getQuery").isPresent()
        ? Options.NONE
        : Options.of(Map.of("table", Accessors.get(relation, String.class, "getTableName")));
  }
}
