package com.invaract.verification.testing;

import com.invaract.contract.DataType.Member;
import com.invaract.contract.spi.TypeParser;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Mutation;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.SideDoors;
import com.invaract.verification.spi.plan.Step;
import com.invaract.verification.spi.plan.Step.JoinKind;
import com.invaract.verification.spi.plan.WritePlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Builds plans for tests, with no engine. Columns are written as {@code "id long!, name string"},
 * where {@code !} means never null, and expressions as {@link PrefixNotation} has them.
 */
public record PlanBuilder(Rel rel) {
  /** A scan of the Parquet files at an absolute path. */
  public static PlanBuilder read(String path, String columns) {
    return read(files(path, "parquet"), columns, SideDoors.NONE);
  }

  public static PlanBuilder read(DatasetRef dataset, String columns, SideDoors doors) {
    List<Member> schema = columns(columns);
    return new PlanBuilder(
        new Rel(new Step.Scan(List.of(new Read(dataset, schema))), List.of(), schema, doors));
  }

  /** The rows that the write's target already holds. */
  public static PlanBuilder existing(String columns) {
    return new PlanBuilder(new Rel(new Step.Existing(), List.of(), columns(columns)));
  }

  public static PlanBuilder opaque(String kind, String columns) {
    return new PlanBuilder(new Rel(new Step.Opaque(kind), List.of(), columns(columns)));
  }

  public static DatasetRef files(String path, String format) {
    return DatasetRef.of(
        new Address.Storage("file:", List.of(path.substring(1).split("/"))), format);
  }

  public static List<Member> columns(String columns) {
    List<Member> members = new ArrayList<>();
    for (String column : columns.split(", ", -1)) {
      String[] parts = column.replace("!", "").split(" ", 2);
      members.add(new Member(parts[0], TypeParser.parse(parts[1]), !column.endsWith("!")));
    }
    return members;
  }

  /** No step is added for a null or empty condition. */
  public PlanBuilder filter(String condition) {
    return condition == null || condition.isEmpty()
        ? this
        : new PlanBuilder(
            rel.then(new Step.Filter(new PrefixNotation(rel.columns()).parse(condition))));
  }

  /** Each value is a column's name, or {@code "expression AS name"}. */
  public PlanBuilder select(String... values) {
    return computed(values, Step.Project::new);
  }

  public PlanBuilder groupBy(List<String> keys, String... values) {
    List<Expr> grouping = keys.stream().map(new PrefixNotation(rel.columns())::parse).toList();
    return computed(values, computed -> new Step.Aggregate(grouping, computed));
  }

  /**
   * In the condition, a name that both sides have means the left one, and {@code r.name} the right.
   */
  public PlanBuilder join(JoinKind kind, PlanBuilder right, String condition) {
    List<Member> both = new ArrayList<>(rel.columns());
    both.addAll(right.rel.columns());
    Step step = new Step.Join(kind, new PrefixNotation(both).parse(condition), false);
    boolean keepsLeft = kind == JoinKind.SEMI || kind == JoinKind.ANTI;
    return new PlanBuilder(
        new Rel(step, List.of(rel, right.rel), keepsLeft ? rel.columns() : both));
  }

  public PlanBuilder union(PlanBuilder other) {
    return new PlanBuilder(new Rel(new Step.Union(), List.of(rel, other.rel), rel.columns()));
  }

  public PlanBuilder except(PlanBuilder other) {
    return new PlanBuilder(new Rel(new Step.Except(false), List.of(rel, other.rel), rel.columns()));
  }

  /** A write of these rows to Parquet files. */
  public WriteBuilder writeTo(String path) {
    return new WriteBuilder(Operation.WRITE, files(path, "parquet"), new WritePlan(rel));
  }

  /** A DELETE of these rows, which are a filter of {@link #existing}. */
  public WriteBuilder deleteFrom(String path) {
    Mutation.Action action = new Mutation.Action(Mutation.Effect.DELETE, rel, List.of());
    Rel none = new Rel(new Step.Union(), List.of(), rel.columns());
    return new WriteBuilder(
        Operation.DELETE,
        files(path, "parquet"),
        new WritePlan(none, new Mutation(rel, List.of(action))));
  }

  /** An UPDATE of these rows or, if they are a join with a source, a MERGE that updates. */
  public WriteBuilder update(String path, Map<String, String> assignments) {
    boolean merges = rel.step() instanceof Step.Join;
    Rel rows =
        select(
                (merges ? rel.input() : rel)
                    .columns().stream()
                        .map(
                            column ->
                                assignments.getOrDefault(column.name(), column.name())
                                    + " AS "
                                    + column.name())
                        .toArray(String[]::new))
            .rel;
    List<List<String>> assigned = assignments.keySet().stream().sorted().map(List::of).toList();
    Mutation mutation =
        new Mutation(rel, List.of(new Mutation.Action(Mutation.Effect.UPDATE, rows, assigned)));
    return new WriteBuilder(
        merges ? Operation.MERGE : Operation.UPDATE,
        files(path, "parquet"),
        new WritePlan(rows, mutation));
  }

  private PlanBuilder computed(String[] values, Function<List<Expr>, Step> step) {
    PrefixNotation notation = new PrefixNotation(rel.columns());
    List<Expr> expressions = new ArrayList<>();
    List<Member> columns = new ArrayList<>();
    for (String value : values) {
      String[] parts = value.split(" AS ", 2);
      Expr expression = notation.parse(parts[0]);
      expressions.add(expression);
      columns.add(new Member(parts[parts.length - 1], notation.typeOf(expression), true));
    }
    return new PlanBuilder(new Rel(step.apply(expressions), List.of(rel), columns));
  }
}
