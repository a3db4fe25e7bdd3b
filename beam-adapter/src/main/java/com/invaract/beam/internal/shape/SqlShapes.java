package com.invaract.beam.internal.shape;

import com.invaract.beam.internal.reflect.Reflected;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.spi.Types;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The plans of the steps that Beam SQL expands to. Calcite's classes are read by reflection,
 * because Beam moves them to a new package with each of their versions.
 */
final class SqlShapes {
  private static final String ENCLOSING = "this$0";

  private SqlShapes() {}

  /** A filter and a projection in one. */
  static Rel calc(AppliedShape shape) {
    Reflected program = shape.transform().field(ENCLOSING).call("getProgram");
    SqlExpressions expressions =
        new SqlExpressions(shape.input().columns(), program.call("getExprList").elements(), false);
    Reflected condition = program.call("getCondition");
    Rel rows =
        condition.isSet()
            ? shape.input().then(new Step.Filter(expressions.translate(condition)))
            : shape.input();
    List<Expr> values = new ArrayList<>();
    for (Reflected project : program.call("getProjectList").elements()) {
      values.add(expressions.translate(project));
    }
    return new Rel(new Step.Project(values), List.of(rows), shape.columns());
  }

  /** The output has the keys, with a window's among them at its own place, then the aggregates. */
  static Rel aggregate(AppliedShape shape) {
    List<Expr> keys = new ArrayList<>();
    for (Reflected key : shape.transform().field("keyFieldsIds").elements()) {
      keys.add(new Expr.Column(key.as(Integer.class)));
    }
    List<Expr> values = new ArrayList<>(keys);
    int window = shape.transform().field("windowFieldIndex").as(Integer.class);
    if (window >= 0) {
      keys.add(new Expr.Column(window));
      values.add(window, Plans.unknown(Types.TIMESTAMP, List.of()));
    }
    while (values.size() < shape.columns().size()) {
      values.add(Plans.unknown(shape.columns().get(values.size()).type(), List.of()));
    }
    return new Rel(new Step.Aggregate(keys, values), shape.inputs(), shape.columns());
  }

  static Rel join(AppliedShape shape) {
    Reflected join = shape.transform().field(ENCLOSING);
    Rel left = shape.input();
    Rel right = shape.inputs().get(1);
    List<Member> both = Stream.concat(left.columns().stream(), right.columns().stream()).toList();
    Expr condition = new SqlExpressions(both, List.of(), true).translate(join.call("getCondition"));
    Step.JoinKind kind = Step.JoinKind.valueOf(join.call("getJoinType").as(Enum.class).name());
    return Plans.renamed(Plans.join(kind, condition, left, right), shape.columns());
  }
}
