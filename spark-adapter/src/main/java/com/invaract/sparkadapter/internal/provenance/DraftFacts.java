package com.invaract.sparkadapter.internal.provenance;

import com.invaract.enforcement.spi.DraftHint;
import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.shim.CallStackProbe;
import com.invaract.sparkadapter.internal.shim.StreamShim;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.Statement;
import com.invaract.sparkadapter.internal.statement.V1Removals;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.spark.Dependency;
import org.apache.spark.rdd.EmptyRDD;
import org.apache.spark.rdd.ParallelCollectionRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.plans.logical.DropTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.ReplaceTable;
import org.apache.spark.sql.catalyst.plans.logical.TableSpec;
import org.apache.spark.sql.catalyst.plans.logical.V2CreateTablePlan;
import org.apache.spark.sql.execution.command.CreateTableLikeCommand;
import org.apache.spark.sql.execution.command.DropTableCommand;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;

/** The facts that a draft needs and a check doesn't. */
public final class DraftFacts {
  private DraftFacts() {}

  /** Puts before each definition of a view the overwrite that it is for a declared output. */
  public static Statement withViewsAsOutputs(Statement statement, Predicate<DatasetRef> isScratch) {
    List<Effect> effects = new ArrayList<>();
    for (Effect effect : statement.effects()) {
      if (effect instanceof Effect.Definition view && !isScratch.test(view.target())) {
        onOutput(view).filter(Effect.ViewQuery.class::isInstance).ifPresent(effects::add);
      }
      effects.add(effect);
    }
    return new Statement(effects, statement.ctes());
  }

  /** A drop of partitions that finds none is drafted too, since a rerun of the day finds them. */
  public static Statement withIdleDrop(
      LogicalPlan plan, Statement statement, DatasetResolver datasets) {
    return V1Removals.ifPartitionsExisted(plan, datasets)
        .filter(drop -> statement.effects().isEmpty())
        .map(drop -> new Statement(List.of(drop), statement.ctes()))
        .orElse(statement);
  }

  public static List<DraftHint> hints(
      LogicalPlan plan, Statement statement, DatasetResolver datasets) {
    List<DraftHint> hints = new ArrayList<>();
    tableDroppedBy(plan, datasets).map(DraftHint.Drop::new).ifPresent(hints::add);
    for (LogicalPlan command : Statement.commands(plan)) {
      externalTableOf(command, datasets).map(DraftHint.ExternalTable::new).ifPresent(hints::add);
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

  private static Optional<DatasetRef> externalTableOf(
      LogicalPlan command, DatasetResolver datasets) {
    if (command instanceof CreateTableLikeCommand like) {
      return Scala.optional(like.fileFormat().locationUri())
          .map(location -> named(like.targetTable(), datasets));
    }
    if (command instanceof V2CreateTablePlan create
        && create.name() instanceof ResolvedIdentifier id) {
      return member(command, TableSpec.class)
          .filter(
              spec ->
                  spec.location().isDefined() || Options.of(spec.options()).get("path").isPresent())
          .map(spec -> named(id));
    }
    // The commands of the session's catalog, Hive's among them, share no interface.
    return member(command, CatalogTable.class)
        .filter(table -> table.tableType().equals(CatalogTableType.EXTERNAL()))
        .map(table -> named(table.identifier(), datasets));
  }

  private static <T> Optional<T> member(LogicalPlan command, Class<T> type) {
    return IntStream.range(0, command.productArity())
        .mapToObj(command::productElement)
        .filter(type::isInstance)
        .map(type::cast)
        .findFirst();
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
      return Optional.of(named(drop.tableName(), datasets));
    }
    return command instanceof DropTable drop && drop.child() instanceof ResolvedIdentifier id
        ? Optional.of(named(id))
        : Optional.empty();
  }

  private static DatasetRef named(TableIdentifier table, DatasetResolver datasets) {
    return named(Scala.list(datasets.catalog().qualifyIdentifier(table).nameParts()));
  }

  private static DatasetRef named(ResolvedIdentifier table) {
    List<String> parts = new ArrayList<>(List.of(table.catalog().name()));
    parts.addAll(List.of(table.identifier().namespace()));
    parts.add(table.identifier().name());
    return named(parts);
  }

  private static DatasetRef named(List<String> parts) {
    return DatasetRef.of(new Address.Table(parts), null);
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
    return StreamShim.sourceOptions(leaf).flatMap(options -> options.get("path"));
  }
}
