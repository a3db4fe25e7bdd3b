package com.invaract.verification.internal.rules;

import com.invaract.contract.Rule;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.internal.Findings;
import com.invaract.verification.internal.MatchedWrite;
import com.invaract.verification.internal.proof.Truth;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Write;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Mutation;
import com.invaract.verification.spi.plan.Op;
import com.invaract.verification.spi.plan.Step;
import java.util.BitSet;

/** {@code forbid_unconditional_delete}: each DELETE has a condition that depends on a column. */
record UnconditionalDelete(Rule rule) implements RuleCheck {
  @Override
  public void check(MatchedWrite matched, Findings findings) {
    Write write = matched.write();
    if (write.operation() == Operation.DELETE
        && RuleSupport.clauses(rule, write, findings)
            .filter(UnconditionalDelete::takesAll)
            .isPresent()) {
      Violation violation =
          Violation.of(
              ViolationType.RULE_UNCONDITIONAL_DELETE,
              "The DELETE has no condition that depends on a column, so it can empty the table.",
              "Add a WHERE clause on a column of the table. This rule covers DELETE alone: to stop TRUNCATE and overwrites too, declare `saveMode: append` on the output.");
      findings.add(
          RuleSupport.located(violation, rule, write).withValues(null, "no condition on a column"));
    }
  }

  private static boolean takesAll(Mutation delete) {
    // A deletion by key, as Hudi has, joins the table with the keys.
    if (delete.matched().step() instanceof Step.Join join) {
      return !dependsOnColumn(join.condition(), true);
    }
    return !(delete.matched().step() instanceof Step.Filter filter)
        || !dependsOnColumn(filter.condition(), true);
  }

  /** {@code 1 = 1 OR id = 5} names a column, and does not depend on it. */
  private static boolean dependsOnColumn(Expr condition, boolean wanted) {
    if (condition instanceof Expr.Call call && call.op() == Op.NOT) {
      return dependsOnColumn(call.argument(0), !wanted);
    }
    if (condition instanceof Expr.Call call && (call.op() == Op.AND || call.op() == Op.OR)) {
      boolean oneIsEnough = (call.op() == Op.OR) == wanted;
      return call.arguments().stream().anyMatch(term -> dependsOnColumn(term, wanted))
          && !(oneIsEnough && call.arguments().stream().anyMatch(term -> canTakeAll(term, wanted)));
    }
    BitSet columns = new BitSet();
    RuleSupport.columnsOf(condition, columns::set);
    return !columns.isEmpty() && !comparesWithItself(condition);
  }

  private static boolean canTakeAll(Expr term, boolean wanted) {
    return !dependsOnColumn(term, wanted) && Truth.canBe(term, wanted);
  }

  private static boolean comparesWithItself(Expr condition) {
    return condition instanceof Expr.Call call
        && (call.op() == Op.EQUAL
            || call.op() == Op.NULL_SAFE_EQUAL
            || call.op() == Op.LESS_OR_EQUAL)
        && call.argument(0).equals(call.argument(1));
  }
}
