package com.invaract.sparkadapter.internal.plan;

import com.invaract.sparkadapter.internal.shim.VariableShim;
import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Slot;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InputFileName;

/** Marks the expressions that take no argument and yet give stored values. */
final class CarriedValues {
  private CarriedValues() {}

  static Expr note(Expression expression, Expr translated, LeafResolver leaves) {
    if (!(translated instanceof Expr.Call call) || !call.arguments().isEmpty()) {
      return translated;
    }
    Set<CallProperty> traits = new HashSet<>(call.traits());
    if (expression instanceof InputFileName) {
      traits.add(CallProperty.NAMES_FILE);
    }
    List<Slot> carried = VariableShim.readBy(expression).map(leaves::variable).orElse(List.of());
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
