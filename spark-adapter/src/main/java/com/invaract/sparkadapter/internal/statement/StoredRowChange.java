package com.invaract.sparkadapter.internal.statement;

import com.invaract.contract.DataType.Member;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.Relations;
import com.invaract.sparkadapter.internal.plan.RowChangePlan;
import com.invaract.sparkadapter.internal.plan.RowChangePlan.Action;
import com.invaract.sparkadapter.internal.plan.RowChangePlan.Setting;
import com.invaract.sparkadapter.internal.plan.RowChangePlan.When;
import com.invaract.verification.spi.facts.TableFills;
import com.invaract.verification.spi.facts.TableFills.OmittedField;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;

/** A MERGE or UPDATE as a reader will find its rows in the target. */
public final class StoredRowChange {
  private StoredRowChange() {}

  /** The statement, with each value as it is stored. */
  public static RowChangePlan plan(WritePayload.RowChange rows) {
    RowChangePlan plan = rows.plan();
    List<Action> actions = new ArrayList<>();
    for (Action action : plan.actions()) {
      actions.add(
          new Action(
              action.when(),
              action.effect(),
              action.condition(),
              action.settings().stream().map(rows.stored()).toList()));
    }
    return new RowChangePlan(
        plan.operation(), plan.target(), plan.source(), plan.condition(), actions);
  }

  public static TableFills fills(WritePayload.RowChange rows, DatasetResolver datasets) {
    RowChangePlan plan = rows.plan();
    Set<OmittedField> omitted = new LinkedHashSet<>();
    for (Action action : plan.actions()) {
      if (action.effect() == RowChangePlan.Effect.INSERT) {
        omitted.addAll(leftToNull(action, rows.schema()));
      }
    }
    boolean reachesEveryRow =
        takesAll(plan, When.MATCHED) && takesAll(plan, When.NOT_MATCHED_BY_SOURCE);
    return TableFills.of(
        List.copyOf(omitted),
        Relations.schema(plan.target(), datasets),
        rows.schema(),
        () -> !reachesEveryRow && rows.hasRows().getAsBoolean());
  }

  /** Delta and Spark have filled in a plain null for each column that the INSERT doesn't list. */
  private static List<OmittedField> leftToNull(Action insert, List<Member> columns) {
    Set<String> given = new HashSet<>();
    for (Setting setting : insert.settings()) {
      Expression value = setting.value() instanceof Alias alias ? alias.child() : setting.value();
      if (!(value instanceof Literal literal && literal.value() == null)) {
        given.add(CaseSensitivity.IGNORE_CASE.key(setting.path().get(0)));
      }
    }
    return columns.stream()
        .filter(column -> !given.contains(CaseSensitivity.IGNORE_CASE.key(column.name())))
        .map(column -> new OmittedField(column.name(), true))
        .toList();
  }

  private static boolean takesAll(RowChangePlan plan, When when) {
    return plan.actions().stream()
        .anyMatch(action -> action.when() == when && action.condition() == null);
  }
}
