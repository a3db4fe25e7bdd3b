package com.invaract.sparkadapter.internal.provenance;

import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.Statement;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.plans.logical.DropTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.ReplaceTable;
import org.apache.spark.sql.execution.command.DropTableCommand;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.streaming.StreamingRelation;

/** The facts that a draft needs and a check doesn't. */
public final class DraftFacts {
  private DraftFacts() {}

  /**
   * The table that a command drops or replaces, even if it doesn't exist, as on a job's first run.
   */
  public static Optional<DatasetRef> tableDroppedBy(LogicalPlan command, DatasetResolver datasets) {
    if (command instanceof ReplaceTable replace
        && replace.name() instanceof ResolvedIdentifier id) {
      return Optional.of(datasets.ofNew(id.catalog(), id.identifier(), replace.tableSpec()));
    }
    List<String> parts = new ArrayList<>();
    if (command instanceof DropTableCommand drop && !drop.isView()) {
      parts.addAll(Scala.list(datasets.catalog().qualifyIdentifier(drop.tableName()).nameParts()));
    } else if (command instanceof DropTable drop && drop.child() instanceof ResolvedIdentifier id) {
      parts.add(id.catalog().name());
      parts.addAll(List.of(id.identifier().namespace()));
      parts.add(id.identifier().name());
    }
    return parts.isEmpty()
        ? Optional.empty()
        : Optional.of(DatasetRef.of(new Address.Table(parts), null));
  }

  /** The tables that a statement creates over files which the next run would find there too. */
  public static List<DatasetRef> tablesRegisteredBy(Statement statement, DatasetResolver datasets) {
    return statement.effects().stream()
        .filter(Effect.Adoption.class::isInstance)
        .map(Effect.Adoption.class::cast)
        .filter(table -> isForgotten(table.target(), datasets) || table.findsFiles().getAsBoolean())
        .map(Effect.Adoption::target)
        .toList();
  }

  private static boolean isForgotten(DatasetRef table, DatasetResolver datasets) {
    return datasets.metastore().technology().equals("in-memory")
        && table.catalog() != null
        && table.catalog().catalogName().equals(DatasetResolver.SESSION_CATALOG);
  }

  /** The path of a read as the job typed it, before Spark expanded its globs. */
  public static Optional<String> typedPath(LogicalPlan leaf) {
    if (leaf instanceof LogicalRelation read && read.relation() instanceof HadoopFsRelation files) {
      return Options.of(files.options()).get("path");
    }
    return leaf instanceof StreamingRelation stream
        ? Options.of(stream.dataSource().options()).get("path")
        : Optional.empty();
  }
}
