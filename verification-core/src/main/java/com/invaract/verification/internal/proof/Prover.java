package com.invaract.verification.internal.proof;

import static java.util.Objects.requireNonNull;

import com.invaract.contract.DataType.Member;
import com.invaract.contract.Field;
import com.invaract.verification.internal.MatchedWrite;
import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Step;
import com.invaract.verification.spi.plan.TextConversion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Works out what each column of each node of a plan can be, visiting each node once. */
final class Prover {
  private final MatchedWrite matched;
  private final boolean lenient;
  private final Map<Rel, RowState> rows = new HashMap<>();
  private final Pushdown pushdown;
  private int roots;

  /** If {@code lenient}, a partition value that merely might be empty counts as not null. */
  Prover(MatchedWrite matched, Rel root, boolean lenient) {
    this.matched = matched;
    this.lenient = lenient;
    List<Rel> order = Rel.inOrder(List.of(root));
    pushdown = new Pushdown(order);
    for (Rel rel : order) {
      RowState row = prove(rel);
      rows.put(rel, rel.isInDatabase() ? Pushdown.marked(row) : row);
    }
  }

  RowState rowOf(Rel rel) {
    return requireNonNull(rows.get(rel));
  }

  /** An evaluator for the expressions of a step that has one input. */
  Evaluator evaluatorOf(Rel rel) {
    RowState input = rowOf(rel.input());
    // An aggregate without keys gives its row also when no input row has met a condition.
    boolean global = rel.step() instanceof Step.Aggregate aggregate && aggregate.keys().isEmpty();
    return new Evaluator(
        this::rowOf, input, global ? new RowState(input.columns()) : input, pushdown.mayMove(rel));
  }

  private RowState prove(Rel rel) {
    Step step = rel.step();
    if (step instanceof Step.Project project) {
      return computed(rel, project.values(), rowOf(rel.input()).isPossible());
    }
    if (step instanceof Step.Aggregate aggregate) {
      boolean hasRows = aggregate.keys().isEmpty() || rowOf(rel.input()).isPossible();
      return computed(rel, aggregate.values(), hasRows);
    }
    if (step instanceof Step.Filter filter) {
      return kept(rel, rowOf(rel.input()), filter.condition());
    }
    if (step instanceof Step.Subset) {
      return rowOf(rel.input());
    }
    if (step instanceof Step.Join join) {
      return join(rel, join);
    }
    if (step instanceof Step.Union) {
      return anyOf(rel, rel.inputs().stream().map(this::rowOf).toList());
    }
    if (step instanceof Step.Expand expand) {
      boolean hasRows = rowOf(rel.input()).isPossible();
      return anyOf(rel, expand.rows().stream().map(row -> computed(rel, row, hasRows)).toList());
    }
    if (step instanceof Step.Intersect || step instanceof Step.Except) {
      return compared(rel);
    }
    return stored(rel);
  }

  private RowState computed(Rel rel, List<Expr> expressions, boolean hasRows) {
    if (!hasRows) {
      return anyOf(rel, List.of());
    }
    Evaluator evaluator = evaluatorOf(rel);
    List<Value> values = new ArrayList<>(expressions.size());
    for (Expr expression : expressions) {
      Value value = evaluator.value(TextConversion.removedFrom(expression));
      TextConversion conversion = TextConversion.in(expression);
      if (conversion != null) {
        value = StoredText.of(value, conversion, lenient);
      }
      boolean varies = expression instanceof Expr.Call call && call.is(CallProperty.GENERATES);
      values.add(varies ? value.dependingOn(newRoot(false)) : value);
    }
    return new RowState(values);
  }

  /** Ignores a condition that seems impossible, or misreading one would prove every constraint. */
  private RowState kept(Rel rel, RowState row, Expr condition) {
    RowState kept = new Evaluator(this::rowOf, row, row, pushdown.mayMove(rel)).where(condition);
    return kept.isPossible() || !row.isPossible() ? kept.settled() : unwitnessed(row);
  }

  private RowState anyOf(Rel rel, List<RowState> choices) {
    List<Value> values = new ArrayList<>(rel.width());
    rel.columns().forEach(column -> values.add(Value.nothing(column.type())));
    int possible = 0;
    for (RowState choice : choices) {
      if (choice.isPossible()) {
        possible++;
        for (int i = 0; i < values.size(); i++) {
          values.set(i, values.get(i).join(choice.columns().get(i)));
        }
      }
    }
    if (possible > 1) {
      WitnessValues which = newRoot(false);
      values.replaceAll(value -> value.dependingOn(which));
    }
    return possible == 0 ? new RowState(values).impossible() : new RowState(values);
  }

  private RowState join(Rel rel, Step.Join join) {
    RowState left = rowOf(rel.input());
    RowState right = rowOf(rel.inputs().get(1));
    if (join.kind() == Step.JoinKind.ANTI) {
      return unwitnessed(left);
    }
    List<Value> values = new ArrayList<>(left.columns());
    values.addAll(right.columns());
    RowState pairs = new RowState(values);
    boolean hasPairs = left.isPossible() && right.isPossible();
    RowState matched = kept(rel, hasPairs ? pairs : pairs.impossible(), join.condition());
    int split = left.columns().size();
    boolean keepsLeft = join.kind() == Step.JoinKind.LEFT || join.kind() == Step.JoinKind.FULL;
    boolean keepsRight = join.kind() == Step.JoinKind.RIGHT || join.kind() == Step.JoinKind.FULL;
    if (join.kind() == Step.JoinKind.SEMI) {
      RowState kept = new RowState(matched.columns().subList(0, split));
      return matched.isPossible() ? kept : kept.impossible();
    }
    if (!keepsLeft && !keepsRight) {
      return matched;
    }
    List<Value> padded = new ArrayList<>(values.size());
    for (int i = 0; i < values.size(); i++) {
      boolean whole = i < split ? keepsLeft : keepsRight;
      boolean absent = i < split ? keepsRight : keepsLeft;
      Value value = whole ? values.get(i) : matched.columns().get(i);
      padded.add(absent ? value.withNullable(true) : value);
    }
    return new RowState(padded);
  }

  private RowState compared(Rel rel) {
    RowState left = unwitnessed(rowOf(rel.input()));
    if (!(rel.step() instanceof Step.Intersect intersect) || !left.isPossible()) {
      return left;
    }
    List<Value> values = new ArrayList<>(left.columns());
    for (int i = 0; i < values.size(); i++) {
      Value other = rowOf(rel.inputs().get(1)).columns().get(i);
      boolean sameText = !intersect.collated().contains(i);
      Value both = sameText ? values.get(i).meet(other.domain()) : values.get(i);
      values.set(i, both.withNullable(both.nullable() && other.nullable()));
    }
    return values.stream().anyMatch(Value::isImpossible) ? left : new RowState(values);
  }

  /** Drops the witness values, for a step that removes rows by what another input holds. */
  private static RowState unwitnessed(RowState row) {
    List<Value> values = new ArrayList<>(row.columns());
    values.replaceAll(value -> value.withWitnesses(value.witnesses().dropped()));
    return row.isPossible() ? new RowState(values) : row;
  }

  private RowState stored(Rel rel) {
    List<Map<String, Field>> declarations = InputAssumptions.fields(rel, matched);
    boolean isTarget = rel.step() instanceof Step.Existing;
    List<Value> values = new ArrayList<>(rel.width());
    for (Member column : rel.columns()) {
      WitnessValues source = newRoot(rel.step() instanceof Step.Opaque);
      Value any = Value.any(column.type(), column.nullable(), source);
      Value value = declarations.isEmpty() ? any : Value.nothing(column.type());
      for (Map<String, Field> fields : declarations) {
        Field field = fields.get(matched.names().key(column.name()));
        Value declared =
            field == null ? any : InputAssumptions.value(any, field, isTarget, matched.names());
        value = value.join(declared);
      }
      values.add(value);
    }
    return new RowState(values);
  }

  private WitnessValues newRoot(boolean opaque) {
    return WitnessValues.from(VariationSources.of(roots++), opaque);
  }
}
