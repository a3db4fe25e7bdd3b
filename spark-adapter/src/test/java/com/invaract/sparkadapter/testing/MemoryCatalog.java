package com.invaract.sparkadapter.testing;

import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.connector.catalog.DelegatingCatalogExtension;
import org.apache.spark.sql.connector.catalog.InMemoryBaseTable;
import org.apache.spark.sql.connector.catalog.InMemoryRowLevelOperationTableCatalog;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** The catalog {@code mem}: Spark's own in-memory one, with the same tables in every session. */
public final class MemoryCatalog extends DelegatingCatalogExtension {
  static final InMemoryRowLevelOperationTableCatalog SHARED =
      new InMemoryRowLevelOperationTableCatalog();

  static {
    SHARED.initialize("mem", CaseInsensitiveStringMap.empty());
  }

  public MemoryCatalog() {
    setDelegateCatalog(SHARED);
  }

  /** Each table of a namespace, with its columns and rows. */
  static List<String> contents(String namespace) {
    return SHARED.tables().entrySet().stream()
        .filter(table -> Arrays.asList(table.getKey().namespace()).contains(namespace))
        .map(
            table ->
                table.getKey()
                    + Arrays.toString(table.getValue().columns())
                    + ((InMemoryBaseTable) table.getValue()).rows())
        .toList();
  }
}
