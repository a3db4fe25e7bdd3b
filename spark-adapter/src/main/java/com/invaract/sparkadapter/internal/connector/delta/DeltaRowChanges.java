package com.invaract.sparkadapter.internal.connector.delta;

import com.invaract.contract.DataType;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.SparkTypes;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.Relations;
import com.invaract.sparkadapter.internal.plan.RowChangePlan;
import com.invaract.sparkadapter.internal.plan.RowChangePlan.Action;
import com.invaract.sparkadapter.internal.plan.RowChangePlan.Setting;
import com.invaract.sparkadapter.internal.plan.RowChangePlan.When;
import com.invaract.sparkadapter.internal.shim.TreeNodes;
import com.invaract.sparkadapter.internal.statement.AssignmentRewriter;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.WritePayload;
import com.invaract.sparkadapter.internal.table.TextStorage;
import com.invaract.verification.spi.facts.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.DeltaMergeIntoClause;
import org.apache.spark.sql.catalyst.plans.logical.DeltaMergeIntoNotMatchedClause;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.delta.DeltaLog;
import org.apache.spark.sql.delta.commands.DeleteCommand;
import org.apache.spark.sql.delta.commands.MergeIntoCommand;
import org.apache.spark.sql.delta.commands.UpdateCommand;
import scala.Option;

/** Delta's MERGE, UPDATE and DELETE, which SQL and the {@code DeltaTable} API share. */
final class DeltaRowChanges {
  private DeltaRowChanges() {}

  static Optional<Effect> effect(LogicalPlan command, DatasetResolver datasets) {
    if (command instanceof DeleteCommand delete) {
      RowChangePlan plan = RowChangePlan.delete(delete.target(), Scala.orNull(delete.condition()));
      return Optional.of(
          change(
              command,
              plan,
              delete.catalogTable(),
              delete.deltaLog(),
              Relations.schema(delete.target(), datasets),
              datasets));
    }
    if (command instanceof UpdateCommand update) {
      return Optional.of(
          change(
              command,
              plan(update),
              update.catalogTable(),
              update.tahoeFileIndex().deltaLog(),
              Relations.schema(update.target(), datasets),
              datasets));
    }
    if (command instanceof MergeIntoCommand merge) {
      List<Action> actions = new ArrayList<>();
      Scala.list(merge.matchedClauses())
          .forEach(clause -> actions.add(action(When.MATCHED, clause)));
      Scala.list(merge.notMatchedClauses())
          .forEach(clause -> actions.add(action(When.NOT_MATCHED, clause)));
      Scala.list(merge.notMatchedBySourceClauses())
          .forEach(clause -> actions.add(action(When.NOT_MATCHED_BY_SOURCE, clause)));
      RowChangePlan plan =
          new RowChangePlan(
              Operation.MERGE, merge.target(), merge.source(), merge.condition(), actions);
      List<DataType.Member> schema =
          Scala.optional(merge.migratedSchema())
              .map(SparkTypes::members)
              .orElseGet(() -> Relations.schema(merge.target(), datasets));
      return Optional.of(
          change(
              command,
              plan,
              merge.catalogTable(),
              merge.targetFileIndex().deltaLog(),
              schema,
              datasets));
    }
    return Optional.empty();
  }

  static Optional<LogicalPlan> withValues(LogicalPlan command, AssignmentRewriter assigned) {
    if (command instanceof UpdateCommand update) {
      return Optional.of(
          TreeNodes.with(
              update,
              update.updateExpressions(),
              Scala.seq(assigned.values(plan(update).actions().get(0)))));
    }
    if (!(command instanceof MergeIntoCommand)) {
      return Optional.empty();
    }
    return Optional.of(
        command.mapExpressions(
            part ->
                part instanceof DeltaMergeIntoClause clause
                    ? assigned.in(
                        part,
                        action(
                            clause instanceof DeltaMergeIntoNotMatchedClause
                                ? When.NOT_MATCHED
                                : When.MATCHED,
                            clause),
                        Scala.list(clause.resolvedActions()))
                    : part));
  }

  private static RowChangePlan plan(UpdateCommand update) {
    List<Attribute> columns = Scala.list(update.target().output());
    List<Expression> values = Scala.list(update.updateExpressions());
    List<Setting> settings =
        IntStream.range(0, values.size())
            .mapToObj(i -> new Setting(List.of(columns.get(i).name()), values.get(i)))
            .toList();
    return RowChangePlan.update(update.target(), Scala.orNull(update.condition()), settings);
  }

  private static Change change(
      LogicalPlan command,
      RowChangePlan plan,
      Option<CatalogTable> table,
      DeltaLog log,
      List<DataType.Member> schema,
      DatasetResolver datasets) {
    List<String> keys = Scala.list(log.unsafeVolatileSnapshot().metadata().partitionColumns());
    TextStorage text = new TextStorage(keys, null);
    UnaryOperator<Setting> stored =
        setting ->
            new Setting(
                setting.path(),
                text.stored(
                    String.join(".", setting.path()), DeltaColumns.bounded(setting.value())));
    return Change.of(
            plan.operation(),
            command,
            DeltaConnector.dataset(table, log.dataPath(), datasets),
            new WritePayload.RowChange(
                plan, schema, stored, () -> log.unsafeVolatileSnapshot().numOfFiles() > 0))
        .partitionedBy(keys);
  }

  private static Action action(When when, DeltaMergeIntoClause clause) {
    RowChangePlan.Effect effect =
        RowChangePlan.Effect.valueOf(clause.clauseType().toUpperCase(Locale.ROOT));
    List<Setting> settings =
        Scala.list(clause.resolvedActions()).stream()
            .map(action -> new Setting(Scala.list(action.targetColNameParts()), action.expr()))
            .toList();
    return new Action(when, effect, Scala.orNull(clause.condition()), settings);
  }
}
