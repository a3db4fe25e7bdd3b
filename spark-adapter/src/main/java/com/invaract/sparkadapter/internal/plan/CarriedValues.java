package com.invaract.sparkadapter.internal.plan;

import com.invaract.sparkadapter.internal.compat.VariablePlans;
import com.invaract.verification.internal.plan.Expr;
import com.invaract.verification.internal.plan.Slot;
import com.invaract.verification.internal.plan.Trait;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InputFileName;

/** Marks the expressions that take no argument and yet give stored values. */
final class CarriedValues {
  private CarriedValues() {}

  static Expr note(Expression expression, Expr translated, Leaves leaves) {
    if (!(translated instanceof Expr.Call call) || !call.arguments().isEmpty()) {
      return translated;
    }
    Set<Trait> traits = new HashSet<>(call.traits());
    if (expression instanceof InputFileName) {
      traits.add(Trait.NAMES_FILE);
    }
    List<Slot> carried = VariablePlans.readBy(expression).map(leaves::variable).orElse(List.of());
    return new Expr.Call(
        call.routine(),
        call.arguments(),
        call.steering(),
        call.type(),
        traits,
        call.options(),
        carried);
  }
}
