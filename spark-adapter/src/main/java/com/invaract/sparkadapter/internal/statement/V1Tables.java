package com.invaract.sparkadapter.internal.statement;

import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.NoSuchDatabaseException;
import org.apache.spark.sql.catalyst.analysis.NoSuchNamespaceException;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;

/** Looks up the table or view that a command names in the session's own catalog. */
record V1Tables(DatasetResolver datasets) {
  Effect on(TableIdentifier name, Function<CatalogTable, Effect> effect) {
    return on(name, effect, view -> Effect.NONE);
  }

  /** For a table that isn't there Spark does nothing or fails. */
  Effect on(
      TableIdentifier name,
      Function<CatalogTable, Effect> ofTable,
      Function<CatalogTable, Effect> ofView) {
    if (datasets.catalog().isTempView(name)) {
      return Effect.NONE;
    }
    CatalogTable table;
    try {
      table = datasets.catalog().getTableMetadata(name);
    } catch (Exception e) {
      if (e instanceof NoSuchTableException
          || e instanceof NoSuchDatabaseException
          || e instanceof NoSuchNamespaceException) {
        return Effect.NONE;
      }
      throw new IllegalStateException("can't look up the table " + name, e);
    }
    return (table.tableType().equals(CatalogTableType.VIEW()) ? ofView : ofTable).apply(table);
  }
}
