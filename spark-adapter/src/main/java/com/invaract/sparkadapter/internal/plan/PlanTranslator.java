package com.invaract.sparkadapter.internal.plan;

import com.invaract.contract.DataType.Member;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.SparkTypes;
import com.invaract.verification.spi.plan.ConditionTranslator;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Step;
import com.invaract.verification.spi.plan.WritePlan;
import java.util.ArrayList;
import java.util.List;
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
    ConditionTranslator conditions = new StoredConditions(output);
    for (int i = 0; i < output.size(); i++) {
      if (!output.get(i).name().equals(scope.rel().columns().get(i).name())) {
        Step renaming = new Step.Project(scope.references());
        return new WritePlan(
            new Rel(renaming, List.of(scope.rel()), SparkTypes.members(output)), null, conditions);
      }
    }
    return new WritePlan(scope.rel(), null, conditions);
  }

  /** The logic of a MERGE, UPDATE or DELETE; its rows are those that it inserts or updates. */
  public WritePlan rowChange(RowChangePlan change, List<CTERelationDef> outerCtes) {
    operators.define(outerCtes);
    return new RowChangeTranslator(operators, change).translate();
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
