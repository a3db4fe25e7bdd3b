package com.invaract.sparkadapter.internal.plan;

import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.spi.Types;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.SparkTypes;
import com.invaract.sparkadapter.internal.plan.RowChangePlan.Action;
import com.invaract.sparkadapter.internal.plan.RowChangePlan.Setting;
import com.invaract.sparkadapter.internal.plan.RowChangePlan.When;
import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Mutation;
import com.invaract.verification.spi.plan.Mutation.Effect;
import com.invaract.verification.spi.plan.Op;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Step;
import com.invaract.verification.spi.plan.WritePlan;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Translates one MERGE, UPDATE or DELETE into the rows that each of its actions stores. */
final class RowChangeTranslator {
  private static final Step UNMATCHED =
      new Step.Subset("not matched", Step.Selection.OTHER, List.of());

  private final ExpressionTranslator expressions;
  private final RowChangePlan change;
  private final List<Member> columns;
  private final ColumnScope target;
  private final ColumnScope source;
  private final ColumnScope matched;
  private final Map<When, List<Expr>> earlierFailed = new EnumMap<>(When.class);

  RowChangeTranslator(OperatorTranslator operators, RowChangePlan change) {
    this.expressions = operators.expressions();
    this.change = change;
    List<Attribute> output = Scala.list(change.target().output());
    columns = SparkTypes.members(output);
    target = ColumnScope.of(new Rel(new Step.Existing(), List.of(), columns), output);
    LogicalPlan using = change.source();
    source = using == null ? target : operators.translate(using);
    ColumnScope both = using == null ? target : target.beside(source);
    Expression on = change.condition();
    Expr condition = on == null ? Expr.TRUE : expressions.of(on, both);
    if (using == null) {
      matched = target.then(new Step.Filter(condition));
    } else {
      Step join = new Step.Join(Step.JoinKind.INNER, condition, false);
      matched = both.on(new Rel(join, List.of(target.rel(), source.rel()), both.columns()));
    }
  }

  WritePlan translate() {
    List<Mutation.Action> actions = new ArrayList<>();
    List<Rel> stored = new ArrayList<>();
    for (Action action : change.actions()) {
      ColumnScope rows = rowsOf(action);
      Effect effect = Effect.valueOf(action.effect().name());
      if (effect == Effect.DELETE) {
        actions.add(new Mutation.Action(effect, rows.rel(), List.of()));
        continue;
      }
      List<Expr> values = new ArrayList<>();
      List<List<String>> assigned = new ArrayList<>();
      Map<Integer, List<Setting>> settings = byColumn(action.settings());
      for (int i = 0; i < columns.size(); i++) {
        Member column = columns.get(i);
        Expr before = effect == Effect.UPDATE ? new Expr.Column(i) : absent(column.type());
        Expr value = before;
        for (Setting setting : settings.getOrDefault(i, List.of())) {
          List<String> path = setting.path();
          Expr given = expressions.of(setting.value(), rows);
          value = with(value, column.type(), path.subList(1, path.size()), given);
        }
        int changes = assigned.size();
        if (effect == Effect.UPDATE) {
          findChanges(before, value, column.type(), List.of(column.name()), assigned);
        }
        values.add(effect == Effect.UPDATE && changes == assigned.size() ? before : value);
      }
      List<Member> written = new ArrayList<>(columns);
      addNewColumns(action, rows, written, values, assigned);
      Rel rel = new Rel(new Step.Project(values), List.of(rows.rel()), written);
      stored.add(rel);
      actions.add(new Mutation.Action(effect, rel, assigned));
    }
    List<Member> all = stored.isEmpty() ? columns : stored.get(0).columns();
    return new WritePlan(
        new Rel(new Step.Union(), stored, all),
        new Mutation(matched.rel(), actions),
        new StoredConditions(Scala.list(change.target().output())));
  }

  private Map<Integer, List<Setting>> byColumn(List<Setting> settings) {
    Map<Integer, List<Setting>> found = new HashMap<>();
    for (int i = 0; i < settings.size(); i++) {
      int column = indexOf(columns, settings.get(i).path().get(0), i);
      found.computeIfAbsent(column, key -> new ArrayList<>()).add(settings.get(i));
    }
    return found;
  }

  /** With schema evolution, a MERGE sets columns that the target does not have yet. */
  private void addNewColumns(
      Action action,
      ColumnScope rows,
      List<Member> written,
      List<Expr> values,
      List<List<String>> assigned) {
    for (Action any : change.actions()) {
      for (Setting setting : any.settings()) {
        String name = setting.path().get(0);
        if (indexOf(written, name, 0) < 0) {
          DataType type = SparkTypes.of(setting.value().dataType());
          List<Expr> given = new ArrayList<>();
          boolean whole = setting.path().size() == 1;
          for (Setting own : action.settings()) {
            if (own.path().get(0).equalsIgnoreCase(name)) {
              given.add(expressions.of(own.value(), rows));
              assigned.add(own.path());
            }
          }
          written.add(new Member(name, whole ? type : DataType.Family.ANY, true));
          Expr value = given.isEmpty() ? absent(type) : given.get(0);
          values.add(whole ? value : mixed(DataType.Family.ANY, given));
        }
      }
    }
  }

  private ColumnScope rowsOf(Action action) {
    ColumnScope rows =
        switch (action.when()) {
          case MATCHED -> matched;
          case NOT_MATCHED -> source.then(UNMATCHED);
          case NOT_MATCHED_BY_SOURCE -> target.then(UNMATCHED);
        };
    List<Expr> failed = earlierFailed.computeIfAbsent(action.when(), when -> new ArrayList<>());
    List<Expr> conditions = new ArrayList<>(failed);
    Expression own = action.condition();
    Expr condition = own == null ? Expr.TRUE : expressions.of(own, rows);
    conditions.add(condition);
    failed.add(Expr.not(Expr.Call.of(Op.NULL_SAFE_EQUAL, Types.BOOLEAN, condition, Expr.TRUE)));
    return rows.then(new Step.Filter(Expr.and(conditions)));
  }

  /** The value of {@code whole} with its part at {@code path} replaced. */
  private static Expr with(Expr whole, DataType type, List<String> path, Expr part) {
    if (path.isEmpty()) {
      return part;
    }
    List<Member> members = type instanceof DataType.StructOf struct ? struct.members() : List.of();
    int changed = indexOf(members, path.get(0), 0);
    if (changed < 0) {
      return mixed(type, List.of(whole, part));
    }
    Expr[] values = new Expr[members.size()];
    for (int i = 0; i < values.length; i++) {
      DataType memberType = members.get(i).type();
      Expr kept = member(whole, i, memberType);
      values[i] = i == changed ? with(kept, memberType, path.subList(1, path.size()), part) : kept;
    }
    return Expr.Call.of(Op.STRUCT, type, values);
  }

  private static void findChanges(
      Expr before, Expr after, DataType type, List<String> path, List<List<String>> changes) {
    Expr value = bare(after, before, type);
    if (value instanceof Expr.Call call
        && call.op() == Op.STRUCT
        && type instanceof DataType.StructOf struct
        && struct.members().size() == call.arguments().size()) {
      for (int i = 0; i < call.arguments().size(); i++) {
        Member member = struct.members().get(i);
        List<String> deeper = new ArrayList<>(path);
        deeper.add(member.name());
        Expr kept = member(before, i, member.type());
        findChanges(kept, call.argument(i), member.type(), deeper, changes);
      }
    } else if (!value.equals(before)) {
      changes.add(path);
    }
  }

  /** Removes the null checks and casts that table formats wrap around an unchanged value. */
  private static Expr bare(Expr value, Expr before, DataType type) {
    if (value instanceof Expr.Call call
        && (call.op() == Op.SAME
            || call.op() == Op.STORED_TEXT
            || (call.op() == Op.CAST
                && call.type().equals(type)
                && !call.is(CallProperty.RESIZES_TEXT))
            || call.is(CallProperty.WIDENS))) {
      Expr inner = bare(call.argument(0), before, type);
      boolean isStruct = inner instanceof Expr.Call made && made.op() == Op.STRUCT;
      return isStruct || inner.equals(before) ? inner : value;
    }
    return value;
  }

  private static Expr member(Expr struct, int ordinal, DataType type) {
    return struct instanceof Expr.Call call && call.op() == Op.STRUCT
        ? call.argument(ordinal)
        : ExpressionTranslator.field(struct, ordinal, type);
  }

  private static Expr absent(DataType type) {
    return Expr.Call.of(Op.NULL, type);
  }

  private static Expr mixed(DataType type, List<Expr> parts) {
    return Expr.Call.of(Op.OTHER, type, parts.toArray(new Expr[0]));
  }

  /** An exact match wins, for sessions where case tells two columns apart. */
  private static int indexOf(List<Member> members, String name, int likely) {
    if (likely < members.size() && members.get(likely).name().equals(name)) {
      return likely;
    }
    int found = -1;
    for (int i = 0; i < members.size(); i++) {
      String own = members.get(i).name();
      if (own.equals(name)) {
        return i;
      }
      found = found < 0 && own.equalsIgnoreCase(name) ? i : found;
    }
    return found;
  }
}
