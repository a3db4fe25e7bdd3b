package com.invaract.sparkadapter.internal.table;

import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.sparkadapter.internal.Scala;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser$;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.types.StructField;
import scala.Option;

/** The SQL that a table keeps for a default or a generated column, as an expression. */
public final class ColumnExpressions {
  private ColumnExpressions() {}

  /** Resolved over {@code row}, and of the column's type. Empty for a plain NULL. */
  public static Optional<Expression> resolve(
      String sql, StructField column, List<Attribute> row, SparkSession session) {
    Expression parsed = CatalystSqlParser$.MODULE$.parseExpression(sql);
    if (parsed instanceof Literal literal && literal.value() == null) {
      return Optional.empty();
    }
    LogicalPlan plan =
        session
            .sessionState()
            .analyzer()
            .execute(
                new Project(
                    Scala.seq(List.of(alias(parsed, column.name()))),
                    LocalRelation.fromExternalRows(Scala.seq(row), Scala.seq(List.of()))));
    return Optional.of(
        plan.resolved()
                && plan instanceof Project project
                && project.child() instanceof LocalRelation
            ? new ValueConversion(CaseSensitivity.EXACT)
                .into(column, valueOf(project.projectList().head()))
            : new TableValue(row, column.dataType(), column.nullable()));
  }

  public static Alias alias(Expression value, String name) {
    return new Alias(
        value,
        name,
        NamedExpression.newExprId(),
        Scala.seq(List.of()),
        Option.empty(),
        Scala.seq(List.of()));
  }

  /** The column without its alias. */
  public static Expression valueOf(NamedExpression column) {
    return column instanceof Alias alias ? alias.child() : (Expression) column;
  }
}
