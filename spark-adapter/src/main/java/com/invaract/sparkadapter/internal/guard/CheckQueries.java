package com.invaract.sparkadapter.internal.guard;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.table.ColumnExpressions;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute$;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser$;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias$;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import scala.Option;

/**
 * Builds and runs the guard's own queries. Their SQL names only the tables {@code t0, t1, ...} and
 * the columns {@code c0, c1, ...}, so no text of the job's or the contract's is ever part of it.
 */
record CheckQueries(SparkSession session) {
  /** These values as the columns {@code c0, c1, ...}. */
  static LogicalPlan select(List<? extends Expression> values, LogicalPlan from) {
    List<NamedExpression> columns = new ArrayList<>();
    values.forEach(value -> columns.add(ColumnExpressions.alias(value, "c" + columns.size())));
    return new Project(Scala.seq(columns), from);
  }

  /** The pattern once for each column, with its number in place of {@code #}. */
  static String each(int columns, String pattern, String separator) {
    return String.join(
        separator,
        IntStream.range(0, columns).mapToObj(i -> pattern.replace("#", "" + i)).toList());
  }

  static Expression named(String column) {
    return UnresolvedAttribute$.MODULE$.quoted(column);
  }

  static LogicalPlan sql(String text, LogicalPlan... tables) {
    return bound(CatalystSqlParser$.MODULE$.parsePlan(text), List.of(tables));
  }

  LogicalPlan analyzed(LogicalPlan plan) {
    return planned(plan).analyzed();
  }

  List<InternalRow> collect(LogicalPlan plan) {
    return run(plan, query -> List.of(query.executedPlan().executeCollect()));
  }

  long count(LogicalPlan plan) {
    return collect(sql("SELECT count(1) FROM t0", plan)).get(0).getLong(0);
  }

  /** Runs it in an execution without a name, which the job's query listeners don't hear of. */
  <T> T run(LogicalPlan plan, Function<QueryExecution, T> action) {
    QueryExecution query = planned(plan);
    return SQLExecution.withNewExecutionId(query, Option.empty(), () -> action.apply(query));
  }

  QueryExecution planned(LogicalPlan plan) {
    return session.sessionState().executePlan(plan, CommandExecutionMode.SKIP());
  }

  private static LogicalPlan bound(LogicalPlan plan, List<LogicalPlan> tables) {
    if (plan instanceof UnresolvedRelation table) {
      String name = table.tableName();
      return SubqueryAlias$.MODULE$.apply(name, tables.get(Integer.parseInt(name.substring(1))));
    }
    return plan.mapChildren(child -> bound(child, tables));
  }
}
