package com.invaract.sparkadapter.internal.dataset;

import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.shim.Catalogs;
import com.invaract.verification.spi.facts.Write;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.analysis.ResolvedTable;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.jspecify.annotations.Nullable;

/** A DataSource V2 table, with the catalog entry that it was loaded through, if any. */
public record TableHandle(
    Table table, @Nullable CatalogPlugin catalog, @Nullable Identifier name, Options options) {
  public static TableHandle of(DataSourceV2Relation relation) {
    return new TableHandle(
        relation.table(),
        Scala.orNull(relation.catalog()),
        Scala.orNull(relation.identifier()),
        Options.of(relation.options()));
  }

  public static TableHandle of(ResolvedTable table) {
    return new TableHandle(table.table(), table.catalog(), table.identifier(), Options.NONE);
  }

  /** Empty when the catalog has no such table. */
  public static Optional<TableHandle> load(CatalogPlugin catalog, Identifier name) {
    return Catalogs.loadTable(catalog, name)
        .map(table -> new TableHandle(table, catalog, name, Options.NONE));
  }

  public List<Write.Partitioning> partitioning() {
    return partitioning(Arrays.asList(table.partitioning()));
  }

  public static List<Write.Partitioning> partitioning(List<Transform> transforms) {
    List<Write.Partitioning> keys = new ArrayList<>();
    for (Transform transform : transforms) {
      for (NamedReference reference : transform.references()) {
        String column = String.join(".", reference.fieldNames());
        keys.add(
            new Write.Partitioning(
                column, transform.name().equals("identity") ? column : transform.describe()));
      }
    }
    return keys;
  }
}
