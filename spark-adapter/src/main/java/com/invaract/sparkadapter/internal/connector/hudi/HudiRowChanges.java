package com.invaract.sparkadapter.internal.connector.hudi;

import com.invaract.contract.DataType.Member;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.SparkTypes;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.plan.RowChangePlan;
import com.invaract.sparkadapter.internal.plan.RowChangePlan.Action;
import com.invaract.sparkadapter.internal.plan.RowChangePlan.Setting;
import com.invaract.sparkadapter.internal.plan.RowChangePlan.When;
import com.invaract.sparkadapter.internal.shim.Accessors;
import com.invaract.sparkadapter.internal.shim.PlanKeys;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.V2Assignments;
import com.invaract.sparkadapter.internal.statement.V2RowChanges;
import com.invaract.sparkadapter.internal.statement.WritePayload;
import com.invaract.sparkadapter.internal.table.ValueConversion;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Hudi's MERGE, UPDATE and DELETE, each of which wraps Spark's own statement. */
final class HudiRowChanges {
  private static final Map<String, String> STATEMENT_ACCESSORS =
      Map.of(
          "MergeIntoHoodieTableCommand", "mergeInto",
          "UpdateHoodieTableCommand", "ut",
          "DeleteHoodieTableCommand", "dft");

  private HudiRowChanges() {}

  /** Spark can't run it as it is, and the command that Hudi makes of it is checked in its turn. */
  static boolean isYetToBeConverted(LogicalPlan command) {
    return V2Assignments.areIn(command) && HudiReads.readsHudi(command.children().head());
  }

  static Optional<Effect> effect(LogicalPlan command, DatasetResolver datasets) {
    String accessor = STATEMENT_ACCESSORS.get(command.nodeName());
    if (accessor == null) {
      return Optional.empty();
    }
    // Hudi may make its command after the rule that gives each one its key.
    PlanKeys.assign(command);
    LogicalPlan statement = Accessors.get(command, LogicalPlan.class, accessor);
    LogicalPlan target = statement.children().head();
    if (!(target.collectLeaves().head() instanceof LogicalRelation relation)
        || relation.catalogTable().isEmpty()) {
      return Optional.empty();
    }
    CatalogTable table = relation.catalogTable().get();
    StructType columns = HudiColumns.withoutMeta(relation.schema());
    RowChangePlan plan = V2RowChanges.plan(statement, Set.of(columns.fieldNames()));
    List<Action> actions =
        plan.actions().stream().map(action -> withNulls(action, columns)).toList();
    return Optional.of(
        change(
                command.nodeName(),
                datasets.of(table),
                new RowChangePlan(
                    plan.operation(), plan.target(), plan.source(), plan.condition(), actions),
                columns)
            .partitionedBy(Scala.list(table.partitionColumnNames())));
  }

  /** The {@code delete} operation, which removes the rows that have the keys of the query's. */
  static Optional<Effect> deletionOf(Change write, LogicalPlan query, HudiDirectory table) {
    LogicalPlan target = table.relation();
    return Stream.concat(table.keyFields().stream(), Stream.of(HudiColumns.RECORD_KEY))
        .map(key -> key.split("\\.", -1)[0])
        .flatMap(
            key ->
                column(target, key)
                    .flatMap(left -> column(query, key).map(right -> new EqualTo(left, right)))
                    .stream())
        .<Expression>map(equality -> equality)
        .reduce(And::new)
        .map(
            sameKey ->
                new RowChangePlan(
                    Operation.DELETE,
                    target,
                    query,
                    sameKey,
                    List.of(
                        new Action(When.MATCHED, RowChangePlan.Effect.DELETE, null, List.of()))))
        .map(
            plan ->
                change(
                        write.command(),
                        write.target(),
                        plan,
                        HudiColumns.withoutMeta(target.schema()))
                    .partitionedBy(table.partitionFields()));
  }

  private static Change change(
      String command, DatasetRef target, RowChangePlan plan, StructType columns) {
    List<Member> schema = SparkTypes.members(columns);
    return Change.of(
        plan.operation(),
        command,
        target,
        new WritePayload.RowChange(plan, schema, setting -> stored(setting, columns), () -> true));
  }

  /** Hudi casts a value to its column's type only as it runs. */
  private static Setting stored(Setting setting, StructType columns) {
    if (setting.path().size() > 1) {
      return setting;
    }
    StructField column = columns.apply(setting.path().get(0));
    return new Setting(
        setting.path(),
        new ValueConversion(CaseSensitivity.IGNORE_CASE).into(column, setting.value()));
  }

  /** An INSERT stores null in each column that it doesn't list. */
  private static Action withNulls(Action action, StructType columns) {
    if (action.effect() != RowChangePlan.Effect.INSERT) {
      return action;
    }
    List<Setting> settings = new ArrayList<>(action.settings());
    Set<String> listed =
        settings.stream().map(setting -> setting.path().get(0)).collect(Collectors.toSet());
    for (StructField column : columns.fields()) {
      if (!listed.contains(column.name())) {
        settings.add(new Setting(List.of(column.name()), new Literal(null, column.dataType())));
      }
    }
    return new Action(action.when(), action.effect(), action.condition(), settings);
  }

  private static Optional<Attribute> column(LogicalPlan plan, String name) {
    return Scala.list(plan.output()).stream()
        .filter(column -> column.name().equalsIgnoreCase(name))
        .findFirst();
  }
}
