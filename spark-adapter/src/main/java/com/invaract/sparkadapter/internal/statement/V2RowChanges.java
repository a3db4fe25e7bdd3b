package com.invaract.sparkadapter.internal.statement;

import com.invaract.contract.DataType;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.Relations;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.sparkadapter.internal.plan.RowChangePlan;
import com.invaract.sparkadapter.internal.plan.RowChangePlan.Action;
import com.invaract.sparkadapter.internal.plan.RowChangePlan.Setting;
import com.invaract.sparkadapter.internal.plan.RowChangePlan.When;
import com.invaract.verification.spi.facts.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.analysis.NamedRelation;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.plans.logical.AppendData;
import org.apache.spark.sql.catalyst.plans.logical.Assignment;
import org.apache.spark.sql.catalyst.plans.logical.DeleteAction;
import org.apache.spark.sql.catalyst.plans.logical.DeleteFromTable;
import org.apache.spark.sql.catalyst.plans.logical.InsertAction;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.MergeAction;
import org.apache.spark.sql.catalyst.plans.logical.MergeIntoTable;
import org.apache.spark.sql.catalyst.plans.logical.RowLevelWrite;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.UpdateAction;
import org.apache.spark.sql.catalyst.plans.logical.UpdateTable;
import org.apache.spark.sql.catalyst.plans.logical.V2WriteCommand;
import org.apache.spark.sql.catalyst.trees.Origin;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.connector.catalog.SupportsRowLevelOperations;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import scala.Option;

/**
 * MERGE, UPDATE and DELETE on DataSource V2 tables, such as Iceberg's. Spark rewrites these into
 * plain writes before any check rule runs, so the statement is noted on its table beforehand.
 */
public final class V2RowChanges {
  private static final TreeNodeTag<LogicalPlan> ORIGINAL = new TreeNodeTag<>("invaract.statement");
  private static final Pattern MERGE =
      Pattern.compile("(?is)(\\bWITH\\b.*)?\\bMERGE\\b.*\\bWHEN\\b.*\\bMATCHED\\b.*");

  private V2RowChanges() {}

  /** Called before the rewrite, which keeps the target's relation. */
  public static void note(LogicalPlan command) {
    if (target(command).isPresent() && command.resolved()) {
      target(command)
          .flatMap(V2RowChanges::relation)
          .ifPresent(relation -> relation.setTagValue(ORIGINAL, command));
    }
  }

  /** Whether this is a MERGE, UPDATE or DELETE that Spark may rewrite, once it is resolved. */
  public static boolean mayBeRewritten(LogicalPlan command) {
    return target(command)
        .filter(
            table ->
                !table.resolved()
                    || relation(table)
                        .filter(found -> found.table() instanceof SupportsRowLevelOperations)
                        .isPresent())
        .isPresent();
  }

  static Optional<Effect> effect(LogicalPlan command, DatasetResolver datasets) {
    if (target(command).isPresent()) {
      return target(command)
          .flatMap(V2RowChanges::relation)
          .map(relation -> asWritten(command, relation, datasets));
    }
    NamedRelation table =
        command instanceof RowLevelWrite rewritten
            ? rewritten.originalTable()
            : command instanceof AppendData || isInsertOnlyMerge(command)
                ? ((V2WriteCommand) command).table()
                : null;
    if (!(table instanceof DataSourceV2Relation relation)) {
      return Optional.empty();
    }
    Option<LogicalPlan> original = relation.getTagValue(ORIGINAL);
    if (original.isDefined()) {
      return Optional.of(asWritten(original.get(), relation, datasets));
    }
    return operationOfRewritten(command)
        .map(
            operation ->
                change(
                    operation,
                    command,
                    relation,
                    new WritePayload.RewrittenRowChange(
                        ((V2WriteCommand) command).query(), Relations.schema(relation, datasets)),
                    datasets));
  }

  private static Optional<Operation> operationOfRewritten(LogicalPlan command) {
    if (command instanceof RowLevelWrite rewritten) {
      return Optional.of(Operation.valueOf(rewritten.operation().command().name()));
    }
    // A MERGE that only inserts becomes an append, and only its text still tells.
    Origin origin = command.origin();
    boolean wasMerge =
        origin.sqlText().isDefined()
            && origin.startIndex().isDefined()
            && MERGE
                .matcher(origin.sqlText().get().substring((Integer) origin.startIndex().get()))
                .matches();
    return wasMerge || isInsertOnlyMerge(command) ? Optional.of(Operation.MERGE) : Optional.empty();
  }

  /** Since Spark 4.2, that append has a class of its own. */
  private static boolean isInsertOnlyMerge(LogicalPlan command) {
    return command.nodeName().equals("InsertOnlyMerge");
  }

  private static Change asWritten(
      LogicalPlan statement, DataSourceV2Relation relation, DatasetResolver datasets) {
    List<DataType.Member> schema = Relations.schema(relation, datasets);
    RowChangePlan plan =
        plan(statement, Set.copyOf(schema.stream().map(DataType.Member::name).toList()));
    return change(
        plan.operation(),
        statement,
        relation,
        new WritePayload.RowChange(plan, schema, setting -> setting, () -> true),
        datasets);
  }

  private static Change change(
      Operation operation,
      LogicalPlan command,
      DataSourceV2Relation relation,
      WritePayload content,
      DatasetResolver datasets) {
    TableHandle table = TableHandle.of(relation);
    return Change.of(operation, command, datasets.of(table).get(0), content)
        .withPartitioning(table.partitioning());
  }

  /** One of Spark's own statements, with its assignments to these columns. */
  public static RowChangePlan plan(LogicalPlan statement, Set<String> columns) {
    if (statement instanceof DeleteFromTable delete) {
      return RowChangePlan.delete(delete.table(), delete.condition());
    }
    if (statement instanceof UpdateTable update) {
      return RowChangePlan.update(
          update.table(),
          Scala.orNull(update.condition()),
          settings(Scala.list(update.assignments()), columns));
    }
    MergeIntoTable merge = (MergeIntoTable) statement;
    List<Action> actions = new ArrayList<>();
    Scala.list(merge.matchedActions())
        .forEach(action -> actions.add(action(When.MATCHED, action, columns)));
    Scala.list(merge.notMatchedActions())
        .forEach(action -> actions.add(action(When.NOT_MATCHED, action, columns)));
    Scala.list(merge.notMatchedBySourceActions())
        .forEach(action -> actions.add(action(When.NOT_MATCHED_BY_SOURCE, action, columns)));
    return new RowChangePlan(
        Operation.MERGE, merge.targetTable(), merge.sourceTable(), merge.mergeCondition(), actions);
  }

  private static Action action(When when, MergeAction action, Set<String> columns) {
    Expression condition = Scala.orNull(action.condition());
    if (action instanceof UpdateAction update) {
      return new Action(
          when,
          RowChangePlan.Effect.UPDATE,
          condition,
          settings(Scala.list(update.assignments()), columns));
    }
    if (action instanceof InsertAction insert) {
      return new Action(
          when,
          RowChangePlan.Effect.INSERT,
          condition,
          settings(Scala.list(insert.assignments()), columns));
    }
    if (action instanceof DeleteAction) {
      return new Action(when, RowChangePlan.Effect.DELETE, condition, List.of());
    }
    throw new IllegalStateException("unknown MERGE action " + action.nodeName());
  }

  /** The assignments, without those to Iceberg's row-lineage columns. */
  private static List<Setting> settings(List<Assignment> assignments, Set<String> columns) {
    return assignments.stream()
        .map(assignment -> new Setting(path(assignment.key()), assignment.value()))
        .filter(setting -> columns.contains(setting.path().get(0)))
        .toList();
  }

  static List<String> path(Expression key) {
    if (key instanceof GetStructField field) {
      return Stream.concat(path(field.child()).stream(), Stream.of(field.extractFieldName()))
          .toList();
    }
    return key instanceof Alias alias ? path(alias.child()) : List.of(((Attribute) key).name());
  }

  private static Optional<LogicalPlan> target(LogicalPlan command) {
    if (command instanceof MergeIntoTable merge) {
      return Optional.of(merge.targetTable());
    }
    if (command instanceof UpdateTable update) {
      return Optional.of(update.table());
    }
    return command instanceof DeleteFromTable delete
        ? Optional.of(delete.table())
        : Optional.empty();
  }

  private static Optional<DataSourceV2Relation> relation(LogicalPlan target) {
    if (target instanceof SubqueryAlias alias) {
      return relation(alias.child());
    }
    return target instanceof DataSourceV2Relation relation
        ? Optional.of(relation)
        : Optional.empty();
  }
}
