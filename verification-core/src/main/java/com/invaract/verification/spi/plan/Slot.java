package com.invaract.verification.spi.plan;

import com.invaract.contract.DataType.Member;
import java.util.List;

/** One column of one node. */
public record Slot(Rel rel, int index) {
  public Member member() {
    return rel.columns().get(index);
  }

  /**
   * The expressions that give this column its values, over the node's inputs. Empty when the node
   * is a leaf, is opaque, or combines whole inputs.
   */
  public List<Expr> definitions() {
    Step step = rel.step();
    if (step instanceof Step.Project project) {
      return List.of(project.values().get(index));
    }
    if (step instanceof Step.Aggregate aggregate) {
      return List.of(aggregate.values().get(index));
    }
    if (step instanceof Step.Expand expand) {
      return expand.rows().stream().map(row -> row.get(index)).toList();
    }
    if (step instanceof Step.Filter
        || step instanceof Step.Subset
        || step instanceof Step.Join
        || step instanceof Step.Except) {
      return List.of(new Expr.Column(index));
    }
    return List.of();
  }
}
