package com.invaract.sparkadapter.internal.statement;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.analysis.ResolvedPersistentView;
import org.apache.spark.sql.catalyst.plans.logical.AlterViewAs;
import org.apache.spark.sql.catalyst.plans.logical.CreateView;
import org.apache.spark.sql.catalyst.plans.logical.DropView;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.RenameTable;
import org.apache.spark.sql.catalyst.plans.logical.SetViewProperties;
import org.apache.spark.sql.catalyst.plans.logical.UnsetViewProperties;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.ViewCatalog;

/** Commands on the views of a DataSource V2 catalog, which Spark itself runs since 4.2. */
public final class V2Views {
  private V2Views() {}

  static Optional<Effect> effect(LogicalPlan command, DatasetResolver datasets) {
    if (command instanceof CreateView create && create.child() instanceof ResolvedIdentifier name) {
      return Optional.of(
          ViewCommands.defined(
              command,
              view(name),
              create.query(),
              ViewCommands.columnNames(create.userSpecifiedColumns()),
              () -> create.allowExisting() && exists(name)));
    }
    if (command instanceof AlterViewAs alter
        && alter.child() instanceof ResolvedPersistentView old) {
      return Optional.of(
          ViewCommands.defined(command, view(old), alter.query(), List.of(), () -> false));
    }
    if (command instanceof DropView drop && drop.child() instanceof ResolvedIdentifier name) {
      return Optional.of(exists(name) ? ViewCommands.dropped(command, view(name)) : Effect.NONE);
    }
    if (command instanceof RenameTable rename
        && rename.child() instanceof ResolvedPersistentView old) {
      return Optional.of(renamed(rename, old, datasets));
    }
    if (command instanceof SetViewProperties set) {
      return Optional.of(ofProperties(set, Scala.list(set.properties().keys())));
    }
    if (command instanceof UnsetViewProperties unset) {
      return Optional.of(ofProperties(unset, Scala.list(unset.propertyKeys())));
    }
    // Spark 3.5 has neither of these classes.
    if (command.nodeName().equals("AlterViewSchemaBinding")
        && command.children().head() instanceof ResolvedPersistentView old) {
      return Optional.of(ViewCommands.reinterpreted(command, view(old)));
    }
    if (command.nodeName().equals("CreateMetricView")
        && command.children().head() instanceof ResolvedIdentifier name) {
      return Optional.of(ViewCommands.metricView(command, view(name), () -> exists(name)));
    }
    return Optional.empty();
  }

  /** The new name is one within the catalog, and a name of one part stays in the namespace. */
  private static Effect renamed(
      RenameTable rename, ResolvedPersistentView old, DatasetResolver datasets) {
    List<String> parts = Scala.list(rename.newName());
    String name = parts.remove(parts.size() - 1);
    String[] namespace =
        parts.isEmpty() ? old.identifier().namespace() : parts.toArray(String[]::new);
    return ViewCommands.renamed(
        rename,
        view(old),
        DatasetResolver.view(old.catalog(), Identifier.of(namespace, name)),
        QuotingUtils.quoteIfNeeded(old.catalog().name()) + "." + old.identifier(),
        datasets);
  }

  /** Iceberg resolves its views to a node of its own, and reads none of these properties. */
  private static Effect ofProperties(LogicalPlan command, List<String> keys) {
    return command.children().head() instanceof ResolvedPersistentView old
            && keys.stream().anyMatch(TableProperties::decidesAView)
        ? ViewCommands.reinterpreted(command, view(old))
        : Effect.NONE;
  }

  public static boolean exists(ResolvedIdentifier name) {
    return name.catalog() instanceof ViewCatalog views && views.viewExists(name.identifier());
  }

  private static DatasetRef view(ResolvedIdentifier name) {
    return DatasetResolver.view(name.catalog(), name.identifier());
  }

  private static DatasetRef view(ResolvedPersistentView view) {
    return DatasetResolver.view(view.catalog(), view.identifier());
  }
}
