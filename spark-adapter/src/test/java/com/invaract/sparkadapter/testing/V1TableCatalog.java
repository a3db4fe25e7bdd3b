package com.invaract.sparkadapter.testing;

import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.connector.catalog.DelegatingCatalogExtension;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.V1Table;
import scala.Option;

/** The catalog {@code lake}, which serves the metastore's tables as V1 tables of its own. */
public final class V1TableCatalog extends DelegatingCatalogExtension {
  @Override
  public String name() {
    return "lake";
  }

  @Override
  public String[] defaultNamespace() {
    return new String[0];
  }

  @Override
  public Table loadTable(Identifier name) {
    String database = name.namespace()[0];
    CatalogTable table =
        TestSpark.session().sharedState().externalCatalog().getTable(database, name.name());
    // The number of a table's fields differs between Spark versions.
    Object[] fields =
        IntStream.range(0, table.productArity()).mapToObj(table::productElement).toArray();
    fields[0] = new TableIdentifier(name.name(), Option.apply(database), Option.apply(name()));
    try {
      return new V1Table(
          (CatalogTable) CatalogTable.class.getConstructors()[0].newInstance(fields));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("CatalogTable can't be copied", e);
    }
  }
}
