package com.invaract.sparkadapter.internal.dataset;

import com.invaract.sparkadapter.internal.Options;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.plan.SideDoors;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.TableSpecBase;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.execution.datasources.LogicalRelation;

/**
 * How one system names its datasets, and what its relations read. Each method answers empty for
 * what is not its own, and Spark's generic interfaces then apply.
 */
public interface SourceConnector {
  /** What a DataSource V1 relation reads. */
  default List<DatasetRef> relation(LogicalRelation relation, DatasetResolver datasets) {
    return List.of();
  }

  /** What a DataSource V2 table stands for. */
  default List<DatasetRef> table(TableHandle handle, DatasetResolver datasets) {
    return List.of();
  }

  /** A table that a statement is about to create. */
  default Optional<DatasetRef> newTable(
      CatalogPlugin catalog, Identifier name, TableSpecBase spec, DatasetResolver datasets) {
    return Optional.empty();
  }

  /** What a source of this format reads or writes, going by its options alone. */
  default List<Address> addresses(String format, Options options) {
    return List.of();
  }

  /** Columns that the format stores in each row for itself, and are no columns of the dataset. */
  default Set<String> systemColumns(LogicalPlan leaf) {
    return Set.of();
  }

  /** Columns that describe a change feed's rows, and are no columns of the dataset. */
  default Set<String> feedColumns(LogicalPlan leaf) {
    return Set.of();
  }

  /** The ways in which one of its relations shows a field outside that field's own column. */
  default Optional<SideDoors> sideDoors(LogicalPlan leaf, DatasetResolver datasets) {
    return Optional.empty();
  }

  /** Whether one of its relations may give rows that its table doesn't have now. */
  default boolean readsOtherVersion(LogicalPlan leaf, DatasetResolver datasets) {
    return false;
  }
}
