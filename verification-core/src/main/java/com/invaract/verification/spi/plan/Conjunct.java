package com.invaract.verification.spi.plan;

import java.util.ArrayList;
import java.util.List;

/** One term of a condition. The condition is true only where {@code test} equals {@code holds}. */
public record Conjunct(Expr test, boolean holds) {

  /** All that must be so for the condition to be true, looking through AND and negations. */
  public static List<Conjunct> of(Expr condition) {
    List<Conjunct> terms = new ArrayList<>();
    collect(condition, true, terms);
    return terms;
  }

  private static void collect(Expr condition, boolean holds, List<Conjunct> terms) {
    if (!(condition instanceof Expr.Call call)) {
      terms.add(new Conjunct(condition, holds));
    } else if (call.op() == Op.NOT) {
      collect(call.argument(0), !holds, terms);
    } else if (call.op() == Op.SAME || call.op() == (holds ? Op.AND : Op.OR)) {
      call.arguments().forEach(term -> collect(term, holds, terms));
    } else {
      terms.add(new Conjunct(condition, holds));
    }
  }
}
