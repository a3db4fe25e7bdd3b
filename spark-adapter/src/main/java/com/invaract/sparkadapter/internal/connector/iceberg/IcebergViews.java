package com.invaract.sparkadapter.internal.connector.iceberg;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.V2Views;
import com.invaract.sparkadapter.internal.statement.ViewCommands;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.spark.Spark3Util;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.RenameTable;
import org.apache.spark.sql.catalyst.plans.logical.views.CreateIcebergView;
import org.apache.spark.sql.catalyst.plans.logical.views.DropIcebergView;
import org.apache.spark.sql.catalyst.plans.logical.views.ResolvedV2View;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Identifier;

/** Commands on the views of an Iceberg catalog. */
final class IcebergViews {
  private IcebergViews() {}

  static Optional<Effect> effect(LogicalPlan command, DatasetResolver datasets) {
    if (command instanceof CreateIcebergView create
        && create.child() instanceof ResolvedIdentifier name) {
      return Optional.of(
          ViewCommands.defined(
              command,
              view(name.catalog(), name.identifier(), datasets),
              create.query(),
              Scala.list(create.columnAliases()),
              () -> create.allowExisting() && V2Views.exists(name)));
    }
    if (command instanceof DropIcebergView drop
        && drop.child() instanceof ResolvedIdentifier name) {
      return Optional.of(
          V2Views.exists(name)
              ? ViewCommands.dropped(command, view(name.catalog(), name.identifier(), datasets))
              : Effect.NONE);
    }
    if (command instanceof RenameTable rename && rename.child() instanceof ResolvedV2View old) {
      Spark3Util.CatalogAndIdentifier to =
          Spark3Util.catalogAndIdentifier(datasets.session(), Scala.list(rename.newName()));
      return Optional.of(
          ViewCommands.renamed(
              command,
              view(old.catalog(), old.identifier(), datasets),
              view(to.catalog(), to.identifier(), datasets),
              QuotingUtils.quoteIfNeeded(old.catalog().name()) + "." + old.identifier(),
              datasets));
    }
    return Optional.empty();
  }

  private static DatasetRef view(CatalogPlugin catalog, Identifier name, DatasetResolver datasets) {
    DatasetRef entry = IcebergConnector.inCatalog(catalog, name, List.of(), datasets);
    return new DatasetRef(entry.addresses(), null, entry.catalog());
  }
}
