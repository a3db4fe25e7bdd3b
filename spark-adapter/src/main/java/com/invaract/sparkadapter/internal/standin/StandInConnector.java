package com.invaract.sparkadapter.internal.standin;

import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.StandInCatalog;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Connector;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.plans.logical.DropTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.TableSpecBase;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Identifier;

/** Makes the checks see a stand-in table as the dataset that it replaces. */
public final class StandInConnector implements Connector {
  @Override
  public Optional<Effect> effect(LogicalPlan command, DatasetResolver datasets) {
    // The real catalog may well have a table that has no stand-in.
    return command instanceof DropTable drop
            && drop.child() instanceof ResolvedIdentifier name
            && name.catalog() instanceof StandInCatalog catalog
        ? Optional.of(Change.removal(command, catalog.dataset(name.identifier(), null)))
        : Optional.empty();
  }

  @Override
  public List<DatasetRef> table(TableHandle handle, DatasetResolver datasets) {
    return handle.table() instanceof StandInTable table ? List.of(table.dataset()) : List.of();
  }

  @Override
  public Optional<DatasetRef> newTable(
      CatalogPlugin catalog, Identifier name, TableSpecBase spec, DatasetResolver datasets) {
    return catalog instanceof StandInCatalog standIns
        ? Optional.of(standIns.dataset(name, spec))
        : Optional.empty();
  }
}
