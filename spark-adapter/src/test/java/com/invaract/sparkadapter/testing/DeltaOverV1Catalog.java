package com.invaract.sparkadapter.testing;

import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.DelegatingCatalogExtension;
import org.apache.spark.sql.delta.catalog.DeltaCatalog;
import org.apache.spark.sql.execution.datasources.v2.V2SessionCatalog;

/**
 * The catalog {@code lake}, layered as Unity Catalog's plugin is: Delta's catalog, over one that
 * gives V1 tables under its own name.
 */
public final class DeltaOverV1Catalog extends DelegatingCatalogExtension {
  public DeltaOverV1Catalog() {
    V1TableCatalog entries = new V1TableCatalog();
    entries.setDelegateCatalog(
        new V2SessionCatalog(SparkSession.active().sessionState().catalog()));
    DeltaCatalog delta = new DeltaCatalog();
    delta.setDelegateCatalog(entries);
    setDelegateCatalog(delta);
  }
}
