package com.invaract.sparkadapter.internal.connector.delta;

import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.DirectoryLookup;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.TableCreation;
import com.invaract.sparkadapter.internal.statement.V2Definitions;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Cleanup;
import io.delta.tables.execution.VacuumTableCommand;
import java.util.Optional;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.analysis.ResolvedTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.ReplaceTable;
import org.apache.spark.sql.delta.catalog.DeltaTableV2;
import org.apache.spark.sql.delta.commands.CreateDeltaTableCommand;

/** Delta's ways to create, replace and clean up a table without a query. */
final class DeltaTableCommands {
  private DeltaTableCommands() {}

  static Optional<Effect> effect(LogicalPlan command, DatasetResolver datasets) {
    if (command instanceof VacuumTableCommand vacuum) {
      return Optional.of(vacuum(vacuum, datasets));
    }
    if (command.nodeName().equals("TruncateDeltaTableCommand")
        && command.children().head() instanceof ResolvedTable table) {
      return Optional.of(Change.removal(command, datasets.of(TableHandle.of(table)).get(0)));
    }
    if (command instanceof CreateDeltaTableCommand create
        && create.query().isEmpty()
        && create.mode() != SaveMode.Overwrite) {
      return Optional.of(new TableCreation(command, datasets).of(create.table()));
    }
    if (command instanceof ReplaceTable replace
        && replace.name() instanceof ResolvedIdentifier name
        && DeltaConnector.isDelta(replace.tableSpec(), datasets)) {
      return Optional.of(replace(replace, name, datasets));
    }
    return Optional.empty();
  }

  /** VACUUM deletes every old file that the log doesn't list. It only runs on Delta tables. */
  private static Effect vacuum(VacuumTableCommand vacuum, DatasetResolver datasets) {
    if (vacuum.dryRun()
        || !(vacuum.child() instanceof ResolvedTable resolved
            && resolved.table() instanceof DeltaTableV2 table)) {
      return Effect.NONE;
    }
    return new Effect.Deletion(
        vacuum.nodeName(),
        new Cleanup(
            datasets.storage().of(table.path().toUri()),
            Cleanup.Extent.VISIBLE_FILES,
            datasets.of(TableHandle.of(resolved)).get(0)));
  }

  /** Delta replaces the table that is at the location, whether or not a catalog knows of it. */
  private static Effect replace(
      ReplaceTable replace, ResolvedIdentifier name, DatasetResolver datasets) {
    Optional<DatasetRef> registered =
        TableHandle.load(name.catalog(), name.identifier())
            .map(table -> datasets.of(table).get(0))
            .filter(table -> table.catalog() != null);
    DatasetRef target =
        registered.orElseGet(
            () -> datasets.ofNew(name.catalog(), name.identifier(), replace.tableSpec()));
    boolean exists =
        registered.isPresent()
            || target.storage().stream()
                .anyMatch(
                    files -> new DirectoryLookup(datasets).entries(files).contains("_delta_log"));
    return exists ? V2Definitions.emptied(replace, target) : Effect.NONE;
  }
}
