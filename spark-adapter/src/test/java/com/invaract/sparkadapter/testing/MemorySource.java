package com.invaract.sparkadapter.testing;

import java.util.Map;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.SupportsCatalogOptions;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** Reaches the table that the option {@code table} names. */
public final class MemorySource implements SupportsCatalogOptions {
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
  public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> options) {
    return MemoryCatalog.SHARED
        .tables()
        .get(extractIdentifier(new CaseInsensitiveStringMap(options)));
  }
}
