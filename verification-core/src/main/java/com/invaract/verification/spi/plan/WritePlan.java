package com.invaract.verification.spi.plan;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a write computes what it stores.
 *
 * @param rows the rows that are stored, with their columns named as the target's
 * @param mutation null unless the write is a MERGE, UPDATE or DELETE
 * @param conditions reads the SQL of a contract's checks over {@code rows}
 */
public record WritePlan(Rel rows, @Nullable Mutation mutation, ConditionTranslator conditions) {
  public WritePlan(Rel rows, @Nullable Mutation mutation) {
    this(rows, mutation, ConditionTranslator.NONE);
  }

  public WritePlan(Rel rows) {
    this(rows, null);
  }

  /** Every node of the write, each after all that it depends on. */
  public List<Rel> inOrder() {
    if (mutation == null) {
      return Rel.inOrder(List.of(rows));
    }
    List<Rel> roots = new ArrayList<>(List.of(mutation.matched(), rows));
    mutation.actions().forEach(action -> roots.add(action.rows()));
    return Rel.inOrder(roots);
  }
}
