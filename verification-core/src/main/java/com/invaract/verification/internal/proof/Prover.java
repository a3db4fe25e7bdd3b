package com.invaract.verification.internal.proof;

import static java.util.Objects.requireNonNull;

import com.invaract.contract.DataType.Member;
import com.invaract.contract.Field;
import com.invaract.verification.internal.Subject;
import com.invaract.verification.internal.plan.Expr;
import com.invaract.verification.internal.plan.Rel;
import com.invaract.verification.internal.plan.Step;
import com.invaract.verification.internal.plan.TextConversion;
import com.invaract.verification.internal.plan.Trait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Works out what each column of each node of a plan can be, visiting each node once. */
final class Prover {
  private final Subject subject;
  private final boolean lenient;
  private final Map<Rel, Row> rows = new HashMap<>();
  private final Pushdown pushdown;
  private int roots;

  /** If {@code lenient}, a partition value that merely might be empty counts as not null. */
  Prover(Subject subject, Rel root, boolean lenient) {
    this.subject = subject;
    this.lenient = lenient;
    List<Rel> order = Rel.inOrder(List.of(root));
    pushdown = new Pushdown(order);
    for (Rel rel : order) {
      Row row = prove(rel);
      rows.put(rel, rel.isInDatabase() ? Pushdown.marked(row) : row);
    }
  }

  Row rowOf(Rel rel) {
    return requireNonNull(rows.get(rel));
  }

  /** An evaluator for the expressions of a step that has one input. */
  Evaluator evaluatorOf(Rel rel) {
    Row input = rowOf(rel.input());
    // An aggregate without keys gives its row also when no input row has met a condition.
    boolean global = rel.step() instanceof Step.Aggregate aggregate && aggregate.keys().isEmpty();
    return new Evaluator(
        this::rowOf, input, global ? new Row(input.columns()) : input, pushdown.mayMove(rel));
  }

  private Row prove(Rel rel) {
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

  private Row computed(Rel rel, List<Expr> expressions, boolean hasRows) {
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
      boolean varies = expression instanceof Expr.Call call && call.is(Trait.GENERATES);
      values.add(varies ? value.dependingOn(newRoot(false)) : value);
    }
    return new Row(values);
  }

  /**
   * A condition that seems impossible proves nothing, since one misreading would else prove all.
   */
  private Row kept(Rel rel, Row row, Expr condition) {
    Row kept = new Evaluator(this::rowOf, row, row, pushdown.mayMove(rel)).where(condition);
    return kept.isPossible() || !row.isPossible() ? kept.settled() : unwitnessed(row);
  }

  private Row anyOf(Rel rel, List<Row> choices) {
    List<Value> values = new ArrayList<>(rel.width());
    rel.columns().forEach(column -> values.add(Value.nothing(column.type())));
    int possible = 0;
    for (Row choice : choices) {
      if (choice.isPossible()) {
        possible++;
        for (int i = 0; i < values.size(); i++) {
          values.set(i, values.get(i).join(choice.columns().get(i)));
        }
      }
    }
    if (possible > 1) {
      Evidence which = newRoot(false);
      values.replaceAll(value -> value.dependingOn(which));
    }
    return possible == 0 ? new Row(values).impossible() : new Row(values);
  }

  private Row join(Rel rel, Step.Join join) {
    Row left = rowOf(rel.input());
    Row right = rowOf(rel.inputs().get(1));
    if (join.kind() == Step.JoinKind.ANTI) {
      return unwitnessed(left);
    }
    List<Value> values = new ArrayList<>(left.columns());
    values.addAll(right.columns());
    Row pairs = new Row(values);
    Row matched =
        kept(
            rel,
            left.isPossible() && right.isPossible() ? pairs : pairs.impossible(),
            join.condition());
    int split = left.columns().size();
    boolean keepsLeft = join.kind() == Step.JoinKind.LEFT || join.kind() == Step.JoinKind.FULL;
    boolean keepsRight = join.kind() == Step.JoinKind.RIGHT || join.kind() == Step.JoinKind.FULL;
    if (join.kind() == Step.JoinKind.SEMI) {
      Row kept = new Row(matched.columns().subList(0, split));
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
    return new Row(padded);
  }

  private Row compared(Rel rel) {
    Row left = unwitnessed(rowOf(rel.input()));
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
    return values.stream().anyMatch(Value::isImpossible) ? left : new Row(values);
  }

  /** For a step that drops rows by what another input holds. */
  private static Row unwitnessed(Row row) {
    List<Value> values = new ArrayList<>(row.columns());
    values.replaceAll(value -> value.withEvidence(value.evidence().dropped()));
    return row.isPossible() ? new Row(values) : row;
  }

  private Row stored(Rel rel) {
    List<Map<String, Field>> declarations = Declared.fields(rel, subject);
    boolean isTarget = rel.step() instanceof Step.Existing;
    List<Value> values = new ArrayList<>(rel.width());
    for (Member column : rel.columns()) {
      Evidence source = newRoot(rel.step() instanceof Step.Opaque);
      Value any = Value.any(column.type(), column.nullable(), source);
      Value value = declarations.isEmpty() ? any : Value.nothing(column.type());
      for (Map<String, Field> fields : declarations) {
        Field field = fields.get(subject.names().key(column.name()));
        value =
            value.join(field == null ? any : Declared.value(any, field, isTarget, subject.names()));
      }
      values.add(value);
    }
    return new Row(values);
  }

  private Evidence newRoot(boolean opaque) {
    return Evidence.from(Roots.of(roots++), opaque);
  }
}
