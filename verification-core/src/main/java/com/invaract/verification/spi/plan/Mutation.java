package com.invaract.verification.spi.plan;

import java.util.List;

/**
 * The clauses of a MERGE, UPDATE or DELETE.
 *
 * @param matched for a MERGE, the join of the target (left) with the source; else the filter that
 *     picks the target's rows
 */
public record Mutation(Rel matched, List<Action> actions) {
  public Mutation {
    actions = List.copyOf(actions);
  }

  /** What an action does with its rows. */
  public enum Effect {
    INSERT,
    UPDATE,
    DELETE
  }

  /**
   * One clause.
   *
   * @param rows the rows that it stores, or those that it deletes
   * @param assigned the paths of the columns and nested fields that an update changes
   */
  public record Action(Effect effect, Rel rows, List<List<String>> assigned) {
    public Action {
      assigned = List.copyOf(assigned);
    }
  }
}
