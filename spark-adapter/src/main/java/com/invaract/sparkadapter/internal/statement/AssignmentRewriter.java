package com.invaract.sparkadapter.internal.statement;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.plan.RowChangePlan;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** Rewrites the values that one action of a MERGE or UPDATE assigns. */
public interface AssignmentRewriter {
  /** Gives a value for each of the settings, in order. */
  List<Expression> values(RowChangePlan.Action action);

  /**
   * The same nodes, each with its new value.
   *
   * @param nodes one for each setting of the action, with the value as its last child
   */
  default List<Expression> in(RowChangePlan.Action action, List<? extends Expression> nodes) {
    List<Expression> values = values(action);
    List<Expression> rewritten = new ArrayList<>();
    for (Expression node : nodes) {
      List<Expression> children = Scala.list(node.children());
      children.set(children.size() - 1, values.get(rewritten.size()));
      rewritten.add(node.withNewChildren(Scala.seq(children)));
    }
    return rewritten;
  }

  /** A {@code WHEN} clause, whose last children are these nodes, with their new values. */
  default Expression in(
      Expression clause, RowChangePlan.Action action, List<? extends Expression> nodes) {
    List<Expression> children = Scala.list(clause.children());
    children.subList(children.size() - nodes.size(), children.size()).clear();
    children.addAll(in(action, nodes));
    return clause.withNewChildren(Scala.seq(children));
  }
}
