package com.invaract.sparkadapter.internal.shim;

import com.invaract.sparkadapter.internal.Scala;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Table;
import scala.Option;

/**
 * A session's {@code CatalogManager}, which is a class in some Sparks and an interface in others.
 */
public final class Catalogs {
  private final Object manager;

  private Catalogs(Object manager) {
    this.manager = manager;
  }

  public static Catalogs of(SparkSession session) {
    return new Catalogs(session.sessionState().catalogManager());
  }

  /** Empty when the catalog has no such table. */
  public static Optional<Table> loadTable(CatalogPlugin catalog, Identifier name) {
    Option<?> table = SparkMethod.LOAD_TABLE.call(Option.class, catalog, name);
    return Scala.optional(table).map(Table.class::cast);
  }

  public CatalogPlugin catalog(String name) {
    return SparkMethod.CATALOG.on(manager, CatalogPlugin.class, name);
  }

  public boolean isCatalogRegistered(String name) {
    return SparkMethod.HAS_CATALOG.on(manager, Boolean.class, name);
  }

  public CatalogPlugin currentCatalog() {
    return SparkMethod.CURRENT_CATALOG.on(manager, CatalogPlugin.class);
  }

  public String[] currentNamespace() {
    return SparkMethod.CURRENT_NAMESPACE.on(manager, String[].class);
  }

  public CatalogPlugin v2SessionCatalog() {
    return SparkMethod.V2_SESSION_CATALOG.on(manager, CatalogPlugin.class);
  }
}
