package com.invaract.sparkadapter.testing;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.connector.catalog.DelegatingCatalogExtension;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.InMemoryBaseTable;
import org.apache.spark.sql.connector.catalog.InMemoryRowLevelOperationTableCatalog;
import org.apache.spark.sql.connector.catalog.SupportsCatalogOptions;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** The catalog {@code mem}: Spark's own in-memory one, with the same tables in every session. */
public final class MemoryCatalog extends DelegatingCatalogExtension {
  private static final InMemoryRowLevelOperationTableCatalog SHARED =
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

  /** Reaches the table that the option {@code table} names. */
  public static final class Source implements SupportsCatalogOptions {
    @Override
    public String extractCatalog(CaseInsensitiveStringMap options) {
      return "mem";
    }

    @Override
    public Identifier extractIdentifier(CaseInsensitiveStringMap options) {
      String[] parts = options.get("table").split("\\.", -1);
      return Identifier.of(new String[] {parts[0]}, parts[1]);
    }

    @Override
    public StructType inferSchema(CaseInsensitiveStringMap options) {
      return StructType.fromDDL(Contracts.ORDERS);
    }

    @Override
    public Table getTable(
        StructType schema, Transform[] partitioning, Map<String, String> options) {
      return SHARED.tables().get(extractIdentifier(new CaseInsensitiveStringMap(options)));
    }
  }
}
