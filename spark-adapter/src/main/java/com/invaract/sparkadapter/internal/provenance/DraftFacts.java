package com.invaract.sparkadapter.internal.provenance;

import com.invaract.enforcement.spi.DraftHint;
import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.shim.CallStackProbe;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.Statement;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Operation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.spark.Dependency;
import org.apache.spark.rdd.EmptyRDD;
import org.apache.spark.rdd.ParallelCollectionRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.AnalysisException;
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

  /** The statement as it would be judged if each view that it defines were a declared output. */
  public static Statement withViewsAsOutputs(Statement statement, Predicate<DatasetRef> isScratch) {
    List<Effect> effects = new ArrayList<>();
    for (Effect effect : statement.effects()) {
      effects.add(
          effect instanceof Effect.Definition view && !isScratch.test(view.target())
              ? onOutput(view).filter(Effect.ViewQuery.class::isInstance).orElse(effect)
              : effect);
    }
    return new Statement(effects, statement.ctes());
  }

  /** For a statement that has been through {@link #withViewsAsOutputs}. */
  public static List<DraftHint> hints(
      LogicalPlan plan, Statement statement, DatasetResolver datasets) {
    List<DraftHint> hints = new ArrayList<>(ofViews(statement.effects()));
    tableDroppedBy(plan, datasets).map(DraftHint.Drop::new).ifPresent(hints::add);
    for (LogicalPlan command : Statement.commands(plan)) {
      NewTables.createdBy(command, datasets).ifPresent(hints::add);
    }
    for (Effect effect : statement.effects()) {
      if (effect instanceof Effect.Adoption table
          && (isForgotten(table.target(), datasets) || table.findsFiles().getAsBoolean())) {
        hints.add(new DraftHint.Registration(table.target()));
      } else if (effect instanceof Change change && CallStackProbe.inMllib()) {
        hints.add(new DraftHint.ModelPart(change.target()));
      }
    }
    return hints;
  }

  /** Whether all of its rows start as a list in the driver, as those of PySpark's lists do. */
  static boolean isFromLocalList(RDD<?> rows) {
    Set<RDD<?>> seen = new HashSet<>();
    Deque<RDD<?>> pending = new ArrayDeque<>(List.of(rows));
    while (!pending.isEmpty()) {
      RDD<?> rdd = pending.pop();
      if (seen.add(rdd) && !(rdd instanceof ParallelCollectionRDD || rdd instanceof EmptyRDD)) {
        List<Dependency<?>> parents = Scala.list(rdd.dependencies());
        if (parents.isEmpty()) {
          return false;
        }
        parents.forEach(parent -> pending.push(parent.rdd()));
      }
    }
    return true;
  }

  private static List<DraftHint> ofViews(List<Effect> effects) {
    List<DraftHint> hints = new ArrayList<>();
    for (Effect effect : effects) {
      if (effect instanceof Effect.ViewQuery view) {
        hints.add(new DraftHint.Creation(view.overwrite().target(), false));
      } else if (effect instanceof Effect.Definition view
          && onOutput(view).orElse(null) instanceof Change change
          && change.operation() == Operation.REMOVE) {
        hints.add(new DraftHint.Drop(view.target()));
      }
    }
    return hints.size() == 2
            && hints.get(0) instanceof DraftHint.Drop from
            && hints.get(1) instanceof DraftHint.Creation to
        ? List.of(new DraftHint.ViewRename(from.table(), to.table()))
        : hints;
  }

  /** Empty for the rename of a view whose query no longer resolves, as a backup's may not. */
  private static Optional<Effect> onOutput(Effect.Definition definition) {
    try {
      return Optional.of(definition.onOutput().get());
    } catch (Exception e) { // Scala code throws this checked exception undeclared.
      if (e instanceof AnalysisException) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /**
   * The table that a command drops or replaces, even if it doesn't exist, as on a job's first run.
   */
  private static Optional<DatasetRef> tableDroppedBy(
      LogicalPlan command, DatasetResolver datasets) {
    if (command instanceof ReplaceTable replace
        && replace.name() instanceof ResolvedIdentifier id) {
      return Optional.of(datasets.ofNew(id.catalog(), id.identifier(), replace.tableSpec()));
    }
    if (command instanceof DropTableCommand drop) {
      return Optional.of(NewTables.named(drop.tableName(), datasets));
    }
    return command instanceof DropTable drop && drop.child() instanceof ResolvedIdentifier id
        ? Optional.of(NewTables.named(id))
        : Optional.empty();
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
