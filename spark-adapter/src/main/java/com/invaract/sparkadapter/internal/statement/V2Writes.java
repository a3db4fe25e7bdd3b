package com.invaract.sparkadapter.internal.statement;

import com.invaract.contract.SaveMode;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.sparkadapter.internal.shim.CallStackProbe;
import com.invaract.sparkadapter.internal.statement.WritePayload.Rows;
import com.invaract.sparkadapter.internal.table.ExistingTable;
import com.invaract.sparkadapter.internal.table.TextStorage;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Write;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.AppendData;
import org.apache.spark.sql.catalyst.plans.logical.CreateTableAsSelect;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OverwriteByExpression;
import org.apache.spark.sql.catalyst.plans.logical.ReplaceTableAsSelect;
import org.apache.spark.sql.catalyst.plans.logical.TableSpecBase;
import org.apache.spark.sql.catalyst.plans.logical.V2CreateTableAsSelectPlan;
import org.apache.spark.sql.catalyst.plans.logical.V2WriteCommand;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;

/** Writes of a query's rows through DataSource V2, to any table. */
public final class V2Writes {
  private V2Writes() {}

  static Optional<Effect> effect(LogicalPlan command, DatasetResolver datasets) {
    if (command instanceof V2WriteCommand write
        && write.table() instanceof DataSourceV2Relation table) {
      return Optional.of(
          StreamWrites.keepsNothing(table.table())
              ? Effect.NONE
              : toTable(command, table, datasets));
    }
    if (command instanceof V2CreateTableAsSelectPlan) {
      return Optional.of(toNewTable(command, datasets));
    }
    return Optional.empty();
  }

  /** An append or an overwrite. */
  public static Change toTable(
      LogicalPlan command, DataSourceV2Relation relation, DatasetResolver datasets) {
    V2WriteCommand write = (V2WriteCommand) command;
    TableHandle table = TableHandle.of(relation);
    DatasetRef target = datasets.of(table).get(0);
    List<Write.Partitioning> keys = table.partitioning();
    Rows rows =
        Rows.of(write.query()).insertedBy(command).storedAs(TextStorage.ofTable(target, keys));
    Change change =
        Change.write(
                command,
                target,
                relation.skipSchemaResolution() ? rows.into(() -> existing(table, datasets)) : rows,
                Change.mode(!(command instanceof AppendData)))
            .withPartitioning(keys);
    if (command instanceof OverwriteByExpression overwrite && !overwrite.deleteExpr().foldable()) {
      return change
          .selective()
          .overwriting(false, fixedKeys(overwrite.deleteExpr(), table))
          .boundedBy(FilterBounds.of(overwrite.deleteExpr()));
    }
    return change.overwriting(!(command instanceof OverwriteByExpression), 0);
  }

  /** For a write whose columns Spark hands to the table as they are. */
  static Optional<ExistingTable> existing(TableHandle table, DatasetResolver datasets) {
    return datasets
        .connectors()
        .first(Connector.class, connector -> connector.existingTable(table, datasets));
  }

  /** A CTAS, or a REPLACE with a query. */
  public static Change toNewTable(LogicalPlan command, DatasetResolver datasets) {
    V2CreateTableAsSelectPlan create = (V2CreateTableAsSelectPlan) command;
    ResolvedIdentifier name = (ResolvedIdentifier) create.name();
    SaveMode mode =
        command instanceof CreateTableAsSelect fresh
            ? (fresh.ignoreIfExists() ? SaveMode.IGNORE : SaveMode.ERROR)
            : SaveMode.OVERWRITE;
    TableSpecBase spec = spec(command);
    DatasetRef target = datasets.ofNew(name.catalog(), name.identifier(), spec);
    if (mode != SaveMode.ERROR && spec.location().isEmpty()) {
      // A table that is replaced stays where it is.
      DatasetRef planned = target;
      target =
          TableHandle.load(name.catalog(), name.identifier())
              .map(
                  existing ->
                      new DatasetRef(
                          datasets.of(existing).get(0).addresses(),
                          planned.format(),
                          planned.catalog(),
                          planned.csvOptions()))
              .orElse(planned);
    }
    List<Write.Partitioning> keys = TableHandle.partitioning(Scala.list(create.partitioning()));
    Change change =
        Change.write(
                command,
                target,
                Rows.of(create.query()).storedAs(TextStorage.ofTable(target, keys)),
                mode)
            .withPartitioning(keys);
    return mode == SaveMode.ERROR
            && CallStackProbe.mayBeSaveAsTable(command, datasets.session().sparkContext())
        ? change.orAppend()
        : change;
  }

  public static TableSpecBase spec(LogicalPlan createOrReplace) {
    return createOrReplace instanceof CreateTableAsSelect create
        ? create.tableSpec()
        : ((ReplaceTableAsSelect) createOrReplace).tableSpec();
  }

  /** How many partition keys a filter sets to one value, as {@code PARTITION (k = v)} does. */
  private static int fixedKeys(Expression filter, TableHandle table) {
    Set<String> fixed = new HashSet<>();
    Deque<Expression> pending = new ArrayDeque<>(List.of(filter));
    while (!pending.isEmpty()) {
      Expression term = pending.pop();
      if (term instanceof And and) {
        pending.addAll(List.of(and.left(), and.right()));
      } else if ((term instanceof EqualTo || term instanceof EqualNullSafe)
          && term instanceof BinaryComparison equal
          && equal.left() instanceof Attribute key
          && equal.right().foldable()) {
        fixed.add(key.name());
      }
    }
    return (int)
        table.partitioning().stream().filter(key -> fixed.contains(key.description())).count();
  }
}
