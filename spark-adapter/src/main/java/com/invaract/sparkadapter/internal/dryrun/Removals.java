package com.invaract.sparkadapter.internal.dryrun;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.SparkTypes;
import com.invaract.sparkadapter.internal.dataset.Datasets;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.sparkadapter.internal.statement.V2Definitions;
import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.internal.facts.Sources;
import com.invaract.verification.internal.facts.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.plans.logical.DropTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.execution.command.DropTableCommand;

/** What a draft needs to know of statements that drop or empty a table. */
final class Removals {
  private Removals() {}

  /**
   * The table that a command drops, also when it isn't there: on a job's first run it is not, and
   * on each later one it is.
   */
  static Optional<String> tableNamedBy(LogicalPlan command, Datasets datasets) {
    if (command instanceof DropTableCommand drop && !drop.isView()) {
      return Optional.of(
          DraftLocations.name(
              Scala.list(datasets.catalog().qualifyIdentifier(drop.tableName()).nameParts())));
    }
    if (command instanceof DropTable drop && drop.child() instanceof ResolvedIdentifier name) {
      List<String> parts = new ArrayList<>(List.of(name.catalog().name()));
      parts.addAll(List.of(name.identifier().namespace()));
      parts.add(name.identifier().name());
      return Optional.of(DraftLocations.name(parts));
    }
    return Optional.empty();
  }

  /** The removal with the columns that its table has; empty when no catalog knows them. */
  static Optional<Write> withColumns(Write removal) {
    CatalogIdentity entry = removal.target().catalog();
    if (entry == null) {
      return Optional.empty();
    }
    return TableHandle.load(
            SparkSession.active().sessionState().catalogManager().catalog(entry.catalogName()),
            Identifier.of(entry.namespace().toArray(String[]::new), entry.table()))
        .map(
            table ->
                new Write(
                    removal.operation(),
                    removal.command(),
                    removal.target(),
                    null,
                    SparkTypes.members(V2Definitions.schema(table)),
                    null,
                    null,
                    List.of(),
                    Sources.NONE,
                    removal.logic()));
  }
}
