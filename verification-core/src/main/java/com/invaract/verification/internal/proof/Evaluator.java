package com.invaract.verification.internal.proof;

import com.invaract.contract.spi.Types;
import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.SqlFunction;
import com.invaract.verification.spi.plan.Step;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;

/** Gives the abstract value of one step's expressions. An unknown function gives any value. */
final class Evaluator {
  private final Function<Rel, RowState> plans;
  private final RowState input;
  private final RowState current;
  private final ConditionAnalysis conditions;
  private final IdentityHashMap<Expr, Value> transformed = new IdentityHashMap<>(0);

  Evaluator(Function<Rel, RowState> plans, RowState input) {
    this(plans, input, input, false);
  }

  /**
   * Aggregate functions are evaluated on {@code input}, and other expressions on {@code current}.
   *
   * @param pushedDown whether a database may run the step
   */
  Evaluator(Function<Rel, RowState> plans, RowState input, RowState current, boolean pushedDown) {
    this.conditions = new ConditionAnalysis(this, pushedDown);
    this.plans = plans;
    this.input = input;
    this.current = current;
  }

  Value value(Expr expression) {
    return value(expression, current);
  }

  /** The input's rows for which the condition is true. */
  RowState where(Expr condition) {
    return conditions.assume(condition, true, false, input);
  }

  Value value(Expr expression, RowState row) {
    if (expression instanceof Expr.Column column) {
      return row.column(column.index());
    }
    if (expression instanceof Expr.Literal literal) {
      return Value.literal(literal.value(), literal.type());
    }
    if (expression instanceof Expr.Outer outer) {
      Value value = plans.apply(outer.slot().rel()).columns().get(outer.slot().index());
      return value.withWitnesses(value.witnesses().dropped());
    }
    if (expression instanceof Expr.Subquery subquery) {
      return subquery(subquery);
    }
    if (expression instanceof Expr.Parameter parameter) {
      return parameter(parameter);
    }
    Expr.Call call = (Expr.Call) expression;
    Value shown = row.shown(call);
    Value value =
        call.op() == Op.CASE
            ? choice(call, row)
            : call(call, call.is(CallProperty.ACROSS_ROWS) ? input : row);
    if (shown != null) {
      value = value.meet(shown.domain()).withNullable(value.nullable() && shown.nullable());
    }
    return call.is(CallProperty.NEVER_NULL) ? value.withNullable(false) : value;
  }

  private Value call(Expr.Call call, RowState row) {
    List<Value> arguments = new ArrayList<>(call.arguments().size());
    for (Expr argument : call.arguments()) {
      arguments.add(value(argument, row));
    }
    if (call.is(CallProperty.STRICT) && Value.anyAlwaysNull(arguments) && call.op() != Op.CAST) {
      return Value.of(call.type(), true, Domain.NONE, WitnessValues.behind(arguments));
    }
    Value value =
        switch (call.op()) {
          case AND, OR, NOT, EQUAL, NULL_SAFE_EQUAL, LESS, LESS_OR_EQUAL, IN, IS_NULL, IS_NAN ->
              Truth.of(call.op(), arguments);
          case MATCHES -> Value.any(call.type(), Value.anyNullable(arguments), WitnessValues.NONE);
          case COALESCE -> ChoiceFunctions.coalesce(arguments);
          case GREATEST, LEAST -> ChoiceFunctions.extreme(call, arguments);
          case SAME -> arguments.get(0);
          case NULL -> Value.nothing(call.type()).withNullable(true);
          case CAST -> Casts.cast(arguments.get(0), call.type(), call.traits());
          case ADD, SUBTRACT, MULTIPLY, DIVIDE, QUOTIENT, REMAINDER, MODULO ->
              Arithmetic.binary(call, arguments.get(0), arguments.get(1));
          case NEGATE, ABS, ROUND, FLOOR, CEILING -> Arithmetic.unary(call, arguments);
          case BETWEEN -> {
            Interval ends =
                new Interval(arguments.get(0).interval().low(), arguments.get(1).interval().high());
            yield Value.any(call.type(), false, WitnessValues.NONE).meet(Domain.in(ends));
          }
          case LENGTH, SUBSTRING, TRIM, PAD, CONCAT, UPPER, LOWER, SHA2 ->
              StringFunctions.apply(call, arguments);
          case STRUCT, FIELD, UPDATE_FIELDS, ARRAY, ELEMENT, TRANSFORM ->
              ContainerFunctions.apply(call, arguments);
          case COUNT, PICK, MIN, MAX, SUM, AVERAGE, COLLECT, SHIFT ->
              Aggregations.apply(call, arguments);
          default ->
              call.is(CallProperty.LIMITS_LENGTH)
                  ? StringFunctions.limited(call, arguments)
                  : unknown(call, arguments);
        };
    if (call.op() == Op.TRANSFORM) {
      transformed.put(call, value);
    }
    // A member of a struct depends on that member alone.
    return call.op() == Op.FIELD ? value : value.dependingOn(WitnessValues.behind(arguments));
  }

  /** The value of any call, as far as its properties and its function's limits tell. */
  static Value unknown(Expr.Call call, List<Value> arguments) {
    boolean nullable = !call.is(CallProperty.NULL_ONLY_FROM_NULL) || Value.anyNullable(arguments);
    boolean opaque = call.op() == Op.OPAQUE || call.is(CallProperty.USER_DEFINED);
    Value value =
        Value.any(call.type(), nullable, WitnessValues.from(WitnessValues.NONE.roots(), opaque));
    SqlFunction.Limits limits = call.routine().limits();
    if (limits == null) {
      return value;
    }
    Interval within = Interval.of(limits.least(), limits.most());
    return value.meet(
        NumberLine.isOrdered(call.type()) ? Domain.in(within) : Domain.ofLength(within));
  }

  private Value choice(Expr.Call call, RowState row) {
    List<Expr> arguments = call.arguments();
    Value value = Value.nothing(call.type());
    WitnessValues tested = WitnessValues.NONE;
    RowState rest = row;
    for (int i = 0; i + 1 < arguments.size() && rest.isPossible(); i += 2) {
      Expr condition = arguments.get(i);
      tested = tested.dependingOn(conditions.mentioned(condition, rest));
      RowState chosen = conditions.assume(condition, true, false, rest);
      value = chosen.isPossible() ? value.join(value(arguments.get(i + 1), chosen)) : value;
      rest = conditions.assume(condition, false, true, rest);
    }
    if (rest.isPossible()) {
      value = value.join(value(arguments.get(arguments.size() - 1), rest));
    }
    return value.dependingOn(tested);
  }

  private Value parameter(Expr.Parameter parameter) {
    // Reuses known results, or each lambda of a chain would evaluate all the earlier ones again.
    WitnessValues behind = WitnessValues.NONE;
    for (Expr source : parameter.over()) {
      Value known = transformed.get(source);
      behind =
          behind.dependingOn(
              known != null ? known.witnesses() : conditions.mentioned(source, input));
    }
    return Value.any(parameter.type(), true, behind);
  }

  private Value subquery(Expr.Subquery subquery) {
    if (subquery.use() == Expr.Use.EXISTS) {
      return Value.any(Types.BOOLEAN, false, WitnessValues.NONE);
    }
    Value value = plans.apply(subquery.plan()).columns().get(0);
    Rel rel = subquery.plan();
    while (rel.step() instanceof Step.Project project
        && project.values().stream()
            .noneMatch(each -> each instanceof Expr.Call call && call.is(CallProperty.GENERATES))) {
      rel = rel.input();
    }
    boolean hasRow =
        rel.step() instanceof Step.OneRow
            || (rel.step() instanceof Step.Aggregate aggregate && aggregate.keys().isEmpty());
    return hasRow && subquery.use() == Expr.Use.SCALAR ? value : value.withNullable(true);
  }
}
