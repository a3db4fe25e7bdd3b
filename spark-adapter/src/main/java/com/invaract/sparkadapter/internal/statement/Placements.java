package com.invaract.sparkadapter.internal.statement;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.verification.internal.facts.Write;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.trees.Origin;
import org.jspecify.annotations.Nullable;

/**
 * Finds the names that a job gave its columns, under the casts and renames that Spark adds to an
 * insert.
 */
final class Placements {
  private Placements() {}

  static List<Write.Placement> of(
      LogicalPlan command, LogicalPlan query, List<String> targetNames) {
    List<@Nullable Attribute> columns = new ArrayList<>(Scala.list(query.output()));
    for (LogicalPlan step = query;
        step instanceof Project project && isSparks(project, command);
        step = project.child()) {
      Map<ExprId, Alias> aliases = new HashMap<>();
      for (NamedExpression column : Scala.list(project.projectList())) {
        if (column instanceof Alias alias) {
          aliases.put(alias.exprId(), alias);
        }
      }
      columns.replaceAll(
          column ->
              column == null || !aliases.containsKey(column.exprId())
                  ? column
                  : source(aliases.get(column.exprId())));
    }
    List<Write.Placement> placements = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      Attribute column = columns.get(i);
      if (column != null && !column.name().equals(targetNames.get(i))) {
        placements.add(new Write.Placement(column.name(), targetNames.get(i)));
      }
    }
    return placements;
  }

  /**
   * A Dataset's plan was analyzed before this statement, and a SELECT has a place of its own in the
   * SQL text. What Spark adds is new, and takes the place of the insert.
   */
  private static boolean isSparks(Project project, LogicalPlan command) {
    if (project.analyzed() || !samePlace(project.origin(), command.origin())) {
      return false;
    }
    // Spark checks a copy of a Dataset that has CTEs, so its aliases must tell: Column.as marks its
    // own, and selectExpr parses them.
    for (NamedExpression column : Scala.list(project.projectList())) {
      if (column instanceof Alias alias
          && (!alias.nonInheritableMetadataKeys().isEmpty()
              || (command.origin().startIndex().isEmpty()
                  && alias.origin().startIndex().isDefined()))) {
        return false;
      }
    }
    return true;
  }

  private static boolean samePlace(Origin first, Origin second) {
    return first.startIndex().equals(second.startIndex())
        && first.stopIndex().equals(second.stopIndex());
  }

  /** Null for a default or a static partition value. */
  private static @Nullable Attribute source(Alias alias) {
    Expression value = alias.child() instanceof Cast cast ? cast.child() : alias.child();
    if (value instanceof Attribute column) {
      return column;
    }
    return value.references().size() == 1 ? value.references().iterator().next() : null;
  }
}
