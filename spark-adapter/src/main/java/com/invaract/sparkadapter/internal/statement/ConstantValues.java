package com.invaract.sparkadapter.internal.statement;

import com.invaract.sparkadapter.internal.Scala;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.AtomicType;
import org.apache.spark.sql.types.DataType;
import scala.Option;

/**
 * Tries a cast on values that the statement spells out, such as the 0 of {@code SET amount = 0}.
 *
 * @param queries where the columns that a value refers to come from
 */
record ConstantValues(List<LogicalPlan> queries) {
  /**
   * Whether the value is a literal or a column of them, and each comes back whole from the type.
   */
  boolean survive(Expression value, DataType type) {
    Optional<List<Literal>> literals =
        value instanceof Literal literal
            ? Optional.of(List.of(literal))
            : queries.stream().flatMap(query -> literals(value, query).stream()).findFirst();
    return value.dataType() instanceof AtomicType
        && literals.filter(all -> all.stream().allMatch(one -> survives(one, type))).isPresent();
  }

  private static Optional<List<Literal>> literals(Expression value, LogicalPlan query) {
    if (!(value instanceof Attribute column)) {
      return value instanceof Literal literal ? Optional.of(List.of(literal)) : Optional.empty();
    }
    if (query instanceof Project project) {
      for (NamedExpression named : Scala.list(project.projectList())) {
        if (named instanceof Alias alias && alias.exprId().equals(column.exprId())) {
          return literals(alias.child(), project.child());
        }
      }
      return literals(column, project.child());
    }
    if (query instanceof LocalRelation table) {
      int index =
          Scala.list(table.output()).stream()
              .map(Attribute::exprId)
              .toList()
              .indexOf(column.exprId());
      List<InternalRow> rows = Scala.list(table.data());
      // An empty one may stand in for a table whose rows are not at hand.
      return index < 0 || rows.isEmpty()
          ? Optional.empty()
          : Optional.of(
              rows.stream()
                  .map(row -> new Literal(row.get(index, column.dataType()), column.dataType()))
                  .toList());
    }
    return query instanceof SubqueryAlias alias
        ? literals(column, alias.child())
        : Optional.empty();
  }

  private static boolean survives(Literal literal, DataType type) {
    Expression back = tryCast(tryCast(literal, type), literal.dataType());
    return back.resolved() && Objects.equals(back.eval(null), literal.value());
  }

  private static Expression tryCast(Expression value, DataType type) {
    return new Cast(
        value, type, Option.apply(SQLConf.get().sessionLocalTimeZone()), EvalMode.TRY());
  }
}
