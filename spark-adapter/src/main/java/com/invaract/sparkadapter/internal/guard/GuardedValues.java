package com.invaract.sparkadapter.internal.guard;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.plan.RowChangePlan;
import com.invaract.sparkadapter.internal.shim.TreeNodes;
import com.invaract.sparkadapter.internal.statement.AssignmentRewriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.PythonUDF;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataType;

/**
 * Guards what a MERGE or UPDATE assigns. The rows that it only copies, and the columns that it
 * leaves as they are, may be older than the contract, so they are not checked.
 */
record GuardedValues(
    GuardPlan unproved, LogicalPlan target, Function<RowCheck, BadRowHandler> reaction)
    implements AssignmentRewriter {

  /** False for a non-deterministic value, because the guard may compute a value twice. */
  static boolean canGuard(GuardPlan unproved, RowChangePlan plan) {
    GuardedValues guarded =
        new GuardedValues(unproved, plan.target(), new Rejections(unproved).inTasks());
    return plan.actions().stream()
        .allMatch(
            action ->
                action.settings().stream().allMatch(setting -> setting.path().size() == 1)
                    && guarded.values(action).stream()
                        .allMatch(
                            value -> !has(value, GuardExpression.class) || value.deterministic()));
  }

  @Override
  public List<Expression> values(RowChangePlan.Action action) {
    List<Expression> values = new ArrayList<>();
    List<RowChecks.Value> columns = new ArrayList<>();
    List<Attribute> placeholders = new ArrayList<>();
    Map<Expression, Expression> given = new HashMap<>();
    for (RowChangePlan.Setting setting : action.settings()) {
      String name = setting.path().get(0);
      Attribute placeholder = CatalystExpressions.placeholder(name, setting.value().dataType());
      values.add(setting.value());
      placeholders.add(placeholder);
      columns.add(new RowChecks.Value(name, unproved.stored(name, placeholder)));
      given.put(placeholder, setting.value());
    }
    Map<Integer, List<RowCheck>> byValue = new HashMap<>();
    for (RowCheck check : unproved.checks(columns)) {
      if (unproved.handling(check) == GuardPlan.Handling.TOLERATE) {
        continue;
      }
      AttributeSet read = check.breach().references();
      IntStream.range(0, values.size())
          .filter(
              i ->
                  read.contains(placeholders.get(i))
                      && (action.effect() == RowChangePlan.Effect.INSERT
                          || !isKept(action.settings().get(i), target)))
          .boxed()
          .min(Comparator.comparing(i -> !has(values.get(i), UserDefinedExpression.class)))
          .ifPresent(i -> byValue.computeIfAbsent(i, unused -> new ArrayList<>()).add(check));
    }
    byValue.forEach((i, checks) -> values.set(i, guarded(placeholders.get(i), checks, given)));
    return values;
  }

  /** Spark calls a Python UDF once however often a row names it, and allows none in a lambda. */
  private Expression guarded(
      Attribute column, List<RowCheck> checks, Map<Expression, Expression> given) {
    UnaryOperator<Expression> guards =
        value -> {
          Map<Expression, Expression> row = new HashMap<>(given);
          row.put(column, value);
          Expression result = value;
          for (RowCheck check : checks) {
            result =
                new GuardExpression(
                    TreeNodes.replaced(check.breach(), row), result, reaction.apply(check));
          }
          return result;
        };
    Expression value = Objects.requireNonNull(given.get(column));
    return has(value, UserDefinedExpression.class)
            && given.values().stream().noneMatch(each -> has(each, PythonUDF.class))
        ? CatalystExpressions.once(value, guards)
        : guards.apply(value);
  }

  private static boolean has(Expression value, Class<?> part) {
    return value.exists(part::isInstance);
  }

  /** Every column that the table has or gets, with a stand-in for its value. */
  static List<RowChecks.Value> columns(RowChangePlan plan) {
    Map<String, DataType> types = new LinkedHashMap<>();
    Scala.list(plan.target().output()).forEach(old -> types.put(old.name(), old.dataType()));
    plan.actions().stream()
        .flatMap(action -> action.settings().stream())
        .filter(setting -> setting.path().size() == 1)
        .forEach(setting -> types.put(setting.path().get(0), setting.value().dataType()));
    List<RowChecks.Value> columns = new ArrayList<>();
    types.forEach(
        (name, type) ->
            columns.add(new RowChecks.Value(name, CatalystExpressions.placeholder(name, type))));
    return columns;
  }

  static boolean isKept(RowChangePlan.Setting setting, LogicalPlan target) {
    return setting.value() instanceof Attribute old
        && Scala.list(target.output()).stream()
            .anyMatch(
                column ->
                    column.exprId().equals(old.exprId())
                        && column.name().equalsIgnoreCase(setting.path().get(0)));
  }
}
