package com.invaract.sparkadapter.internal.standin;

import com.invaract.sparkadapter.internal.shim.Catalogs;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Identifier;

/** A name as Spark resolves it, whether or not there is such a table. */
public record TableName(CatalogPlugin catalog, Identifier identifier) {
  public static TableName of(List<String> parts, SparkSession session) {
    Catalogs catalogs = Catalogs.of(session);
    int last = parts.size() - 1;
    if (last == 0) {
      return new TableName(
          catalogs.currentCatalog(), Identifier.of(catalogs.currentNamespace(), parts.get(0)));
    }
    boolean namesCatalog = catalogs.isCatalogRegistered(parts.get(0));
    return new TableName(
        namesCatalog ? catalogs.catalog(parts.get(0)) : catalogs.currentCatalog(),
        Identifier.of(
            parts.subList(namesCatalog ? 1 : 0, last).toArray(String[]::new), parts.get(last)));
  }

  public List<String> parts() {
    List<String> parts = new ArrayList<>(List.of(catalog.name()));
    parts.addAll(List.of(identifier.namespace()));
    parts.add(identifier.name());
    return parts;
  }
}
