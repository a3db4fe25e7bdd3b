package com.invaract.sparkadapter.internal.guard;

import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.plan.RowChangePlan;
import com.invaract.sparkadapter.internal.statement.WritePayload;
import com.invaract.sparkadapter.internal.table.ColumnExpressions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.plans.FullOuter$;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.JoinHint;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** The rows that a table will have after a MERGE or UPDATE, each with the action that made it. */
final class ChangedRows {
  private final WritePayload.RowChange change;
  private final List<RowChangePlan.Action> actions;
  private final CaseSensitivity names;

  ChangedRows(WritePayload.RowChange change, CaseSensitivity names) {
    this.change = change;
    this.actions = change.plan().actions();
    this.names = names;
  }

  /** Whether the statement inserts rows, or assigns one of these columns. */
  boolean assignsAny(List<String> columns) {
    return !assigning(columns).isEmpty();
  }

  /** False when the statement might pick other rows or values than a check that ran before it. */
  boolean isRepeatable(List<String> columns) {
    Stream<Expression> conditions =
        Stream.concat(
            Stream.ofNullable(change.plan().condition()),
            actions.stream().flatMap(action -> Stream.ofNullable(action.condition())));
    Stream<Expression> values =
        actions.stream()
            .flatMap(action -> action.settings().stream())
            .filter(setting -> isAmong(setting, columns))
            .map(RowChangePlan.Setting::value);
    return Stream.concat(conditions, values).allMatch(Expression::deterministic)
        && actions.stream()
            .flatMap(action -> action.settings().stream())
            .allMatch(setting -> setting.path().size() == 1);
  }

  /**
   * @param source a MERGE's source, which may be read again; null for an UPDATE
   */
  WrittenRows over(@Nullable LogicalPlan source) {
    RowChangePlan plan = change.plan();
    LogicalPlan rows = with(plan.target(), CatalystExpressions.TRUE);
    Expression hasTarget = new IsNotNull(last(rows));
    Expression hasSource = holds(plan.condition());
    if (source != null) {
      LogicalPlan marked = with(source, CatalystExpressions.TRUE);
      hasSource = new IsNotNull(last(marked));
      rows =
          new Join(
              rows, marked, FullOuter$.MODULE$, Option.apply(plan.condition()), JoinHint.NONE());
    }
    Expression chosen = CatalystExpressions.number(-1);
    for (int i = actions.size() - 1; i >= 0; i--) {
      Expression applies =
          switch (actions.get(i).when()) {
            case MATCHED -> new And(hasTarget, hasSource);
            case NOT_MATCHED -> new Not(hasTarget);
            case NOT_MATCHED_BY_SOURCE -> new Not(hasSource);
          };
      chosen =
          new If(
              new And(applies, holds(actions.get(i).condition())),
              CatalystExpressions.number(i),
              chosen);
    }
    rows = GuardedRows.fenced(with(rows, chosen));
    Attribute action = last(rows);
    Expression remains =
        new Or(
            new And(hasTarget, isOneOf(action, List.of(-1))),
            isOneOf(action, matching(each -> each.effect() != RowChangePlan.Effect.DELETE)));
    List<NamedExpression> values = values(action);
    List<RowChecks.Value> columns =
        values.stream()
            .map(value -> new RowChecks.Value(value.name(), value.toAttribute()))
            .toList();
    values.add(action);
    return new WrittenRows(
        new Project(Scala.seq(values), new Filter(remains, rows)),
        columns,
        assigned ->
            Optional.of(assigning(assigned))
                .filter(found -> !found.isEmpty())
                .map(found -> isOneOf(action, found)),
        Optional::empty,
        OptionalLong.empty(),
        true);
  }

  private List<NamedExpression> values(Attribute action) {
    Map<String, RowChecks.Value> columns = new LinkedHashMap<>();
    for (Attribute old : Scala.list(change.plan().target().output())) {
      columns.put(
          names.key(old.name()), new RowChecks.Value(old.name(), old.withNullability(true)));
    }
    for (int i = 0; i < actions.size(); i++) {
      for (RowChangePlan.Setting setting : actions.get(i).settings()) {
        String name = setting.path().get(0);
        Expression value = change.stored().apply(setting).value();
        RowChecks.Value known = columns.get(names.key(name));
        Expression otherwise =
            known == null
                ? Literal.create(null, value.dataType())
                : CatalystExpressions.cast(known.expression(), value.dataType().asNullable());
        columns.put(
            names.key(name),
            new RowChecks.Value(name, new If(isOneOf(action, List.of(i)), value, otherwise)));
      }
    }
    List<NamedExpression> values = new ArrayList<>();
    columns.values().forEach(c -> values.add(ColumnExpressions.alias(c.expression(), c.name())));
    return values;
  }

  private List<Integer> assigning(List<String> columns) {
    return matching(
        action ->
            action.effect() == RowChangePlan.Effect.INSERT
                || action.settings().stream()
                    .anyMatch(
                        setting ->
                            isAmong(setting, columns)
                                && !GuardedValues.isKept(setting, change.plan().target())));
  }

  private boolean isAmong(RowChangePlan.Setting setting, List<String> columns) {
    return columns.isEmpty()
        || columns.stream().anyMatch(column -> names.same(column, setting.path().get(0)));
  }

  private List<Integer> matching(Predicate<RowChangePlan.Action> test) {
    return IntStream.range(0, actions.size())
        .filter(i -> test.test(actions.get(i)))
        .boxed()
        .toList();
  }

  private static Expression isOneOf(Attribute action, List<Integer> numbers) {
    return new In(action, Scala.seq(numbers.stream().map(CatalystExpressions::number).toList()));
  }

  private static Expression holds(@Nullable Expression condition) {
    return condition == null ? CatalystExpressions.TRUE : condition;
  }

  private static LogicalPlan with(LogicalPlan rows, Expression value) {
    return CatalystExpressions.withColumn(rows, value, "marker");
  }

  /** An outer join may make it null. */
  private static Attribute last(LogicalPlan rows) {
    return rows.output().last().withNullability(true);
  }
}
