package com.invaract.sparkadapter.internal.plan;

import com.invaract.contract.DataType.Member;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.SparkTypes;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Step;
import com.invaract.verification.spi.plan.WritePlan;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationDef;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Turns the analyzed plans of one statement into the engine-neutral plan. Not thread-safe. */
public final class PlanTranslator {
  private final OperatorTranslator operators;

  public PlanTranslator(LeafResolver leaves) {
    this.operators = new OperatorTranslator(leaves);
  }

  /** The logic of a write that stores the rows of {@code query}. */
  public WritePlan query(LogicalPlan query, List<CTERelationDef> outerCtes) {
    operators.define(outerCtes);
    ColumnScope scope = operators.translate(query);
    List<Attribute> output = Scala.list(query.output());
    boolean isRenamed =
        IntStream.range(0, output.size())
            .anyMatch(i -> !output.get(i).name().equals(scope.rel().columns().get(i).name()));
    Rel rows =
        isRenamed
            ? new Rel(
                new Step.Project(scope.references()),
                List.of(scope.rel()),
                SparkTypes.members(output))
            : scope.rel();
    return new WritePlan(dated(rows, List.of(query)), null, new StoredConditions(output));
  }

  /** The logic of a MERGE, UPDATE or DELETE; its rows are those that it inserts or updates. */
  public WritePlan rowChange(RowChangePlan change, List<CTERelationDef> outerCtes) {
    operators.define(outerCtes);
    WritePlan plan = new RowChangeTranslator(operators, change).translate();
    return new WritePlan(dated(plan.rows(), change.queries()), plan.mutation(), plan.conditions());
  }

  private Rel dated(Rel rows, List<LogicalPlan> queries) {
    return queries.stream().anyMatch(operators.leaves()::readsCachedClock)
        ? rows.computedEarlier()
        : rows;
  }

  /**
   * The logic of a statement that keeps the target's rows, and may give their columns other names.
   */
  public static WritePlan renamed(List<Member> before, List<Member> after) {
    Rel kept = unchanged(before, List.of()).rows();
    return new WritePlan(new Rel(kept.step(), kept.inputs(), after));
  }

  public static Expr constant(@Nullable Object value, DataType type) {
    return Literals.of(value, type);
  }

  /** The logic of a statement that keeps the target's rows, with null in each added column. */
  public static WritePlan unchanged(List<Member> existing, List<Member> added) {
    List<Expr> values = new ArrayList<>();
    for (int i = 0; i < existing.size(); i++) {
      values.add(new Expr.Column(i));
    }
    added.forEach(column -> values.add(Expr.Call.of(Op.NULL, column.type())));
    List<Member> columns = new ArrayList<>(existing);
    columns.addAll(added);
    Rel stored = new Rel(new Step.Existing(), List.of(), existing);
    return new WritePlan(new Rel(new Step.Project(values), List.of(stored), columns));
  }
}
