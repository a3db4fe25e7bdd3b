package com.invaract.sparkadapter.internal.statement;

import com.invaract.contract.DataType.Member;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.plan.RowChangePlan;
import com.invaract.verification.internal.facts.DatasetRef;
import com.invaract.verification.internal.facts.Write;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** What a change puts into its target, still in Spark's terms. */
public sealed interface Content {
  /**
   * The rows of a query.
   *
   * @param names the target's name for each of the query's columns
   * @param constants columns that the statement fills itself, as for a static partition
   * @param byPosition where the job's own columns go, for an insert by position
   */
  record Rows(
      LogicalPlan query,
      List<String> names,
      List<NamedExpression> constants,
      List<Write.Placement> byPosition)
      implements Content {
    public static Rows of(LogicalPlan query) {
      List<String> names = new ArrayList<>();
      for (Attribute column : Scala.list(query.output())) {
        names.add(column.name());
      }
      return of(query, names);
    }

    public static Rows of(LogicalPlan query, List<String> names) {
      return new Rows(query, names, List.of(), List.of());
    }

    /** These rows as an insert by position, which {@code command} is, would place them. */
    public Rows insertedBy(LogicalPlan command) {
      return new Rows(query, names, constants, Placements.of(command, query, names));
    }

    /** The query with the columns that are stored, under the target's names. */
    public LogicalPlan stored() {
      List<NamedExpression> columns = new ArrayList<>(Scala.list(query.output()));
      boolean differs = !constants.isEmpty();
      for (int i = 0; i < columns.size(); i++) {
        if (!columns.get(i).name().equals(names.get(i))) {
          columns.set(i, alias((Expression) columns.get(i), names.get(i)));
          differs = true;
        }
      }
      columns.addAll(constants);
      return differs ? new Project(Scala.seq(columns), query) : query;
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
  }

  /** A MERGE, UPDATE or DELETE, and the columns that its target has afterwards. */
  record RowChange(RowChangePlan plan, List<Member> schema) implements Content {}

  /** A MERGE, UPDATE or DELETE that was only seen after Spark had rewritten it into this query. */
  record RewrittenRowChange(LogicalPlan query, List<Member> schema) implements Content {}

  /**
   * The rows that the table already has.
   *
   * @param added those of the resulting columns that the rows have no values for
   */
  record Kept(List<Member> schema, List<Member> added) implements Content {}

  /** The rows of a table that is renamed or moved, or that another one takes over. */
  record Moved(DatasetRef from, StructType schema) implements Content {}

  /** Files that become the table's rows without passing through a query. */
  record Adopted(StructType schema) implements Content {}

  /** Nothing: rows are only removed. */
  record None() implements Content {}
}
