package com.invaract.sparkadapter.internal.statement;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.verification.spi.facts.Write;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.V2WriteCommand;
import org.apache.spark.sql.catalyst.trees.Origin;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * How an insert lines the job's columns up with the target's, as told by the casts, renames and
 * nulls that Spark has put above the job's query.
 *
 * @param byPosition the columns and members that go by position into one of another name
 * @param nullFilled the target's columns that Spark has filled with null
 * @param conversions what Spark has put in place of each of the job's values
 */
public record Insertion(
    List<Write.Placement> byPosition,
    List<String> nullFilled,
    boolean hasColumnList,
    List<Conversion> conversions) {
  private static final String DATASET_ID = "__dataset_id";

  static final Insertion NONE = new Insertion(List.of(), List.of(), false, List.of());

  /** The value, over one of the job's columns, that goes into the target's {@code column}. */
  record Conversion(String column, Expression value) {}

  /** The rows of a {@code saveAsTable}, which Spark casts if the table is there. */
  static WritePayload.Rows appendedByName(LogicalPlan command, WritePayload.Rows rows) {
    List<Conversion> conversions = of(command, rows.query(), rows.names()).conversions();
    return new WritePayload.Rows(
        rows.query(),
        rows.names(),
        rows.constants(),
        new Insertion(List.of(), List.of(), false, conversions),
        rows.table(),
        rows.text());
  }

  static Insertion of(LogicalPlan command, LogicalPlan query, List<String> targetNames) {
    List<@Nullable Attribute> columns = new ArrayList<>(Scala.list(query.output()));
    List<Write.Placement> placements = new ArrayList<>(0);
    List<String> nullFilled = new ArrayList<>(0);
    List<Conversion> conversions = new ArrayList<>(0);

    for (LogicalPlan step = query;
        step instanceof Project project
            && isSparks(project, command)
            && !saysDefault(project, targetNames);
        step = project.child()) {
      Map<ExprId, Alias> aliases = new HashMap<>();
      for (NamedExpression column : Scala.list(project.projectList())) {
        if (column instanceof Alias alias) {
          aliases.put(alias.exprId(), alias);
        }
      }

      for (int i = 0; i < columns.size(); i++) {
        Attribute column = columns.get(i);
        Alias alias = column == null ? null : aliases.get(column.exprId());
        if (alias == null) {
          continue;
        }
        Attribute source = source(alias);
        columns.set(i, source);
        if (source != null) {
          conversions.add(new Conversion(targetNames.get(i), alias.child()));
          MemberPlacements.collect(
              alias.child(), source.dataType(), targetNames.get(i), placements);
        } else if (alias.child() instanceof Literal literal
            && literal.value() == null
            && !literal.dataType().equals(DataTypes.NullType)) {
          nullFilled.add(targetNames.get(i));
        }
      }
    }
    for (int i = 0; i < columns.size(); i++) {
      Attribute column = columns.get(i);
      if (column != null && !column.name().equals(targetNames.get(i))) {
        placements.add(new Write.Placement(column.name(), targetNames.get(i)));
      }
    }
    boolean hasColumnList = endsInList(command.origin());
    boolean byName = command instanceof V2WriteCommand write && write.isByName() && !hasColumnList;
    return new Insertion(byName ? List.of() : placements, nullFilled, hasColumnList, conversions);
  }

  /**
   * An analyzed plan doesn't tell a column list from BY NAME, but an insert's place in the SQL text
   * ends with either. A PARTITION clause ends in a bracket too, and then no column can be left out.
   */
  private static boolean endsInList(Origin insert) {
    if (insert.sqlText().isEmpty() || insert.stopIndex().isEmpty()) {
      return false;
    }
    String sql = insert.sqlText().get();
    int last = (Integer) insert.stopIndex().get();
    return last >= 0
        && last < sql.codePointCount(0, sql.length())
        && sql.charAt(sql.offsetByCodePoints(0, last)) == ')';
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
          && (alias.nonInheritableMetadataKeys().contains(DATASET_ID)
              || (command.origin().startIndex().isEmpty()
                  && alias.origin().startIndex().isDefined()))) {
        return false;
      }
    }
    return true;
  }

  /** Spark rebuilds a SELECT that says DEFAULT, which then takes the place of the insert too. */
  private static boolean saysDefault(Project project, List<String> targetNames) {
    for (NamedExpression column : Scala.list(project.projectList())) {
      if (column instanceof Alias alias
          && alias.name().equalsIgnoreCase("default")
          && !targetNames.contains(alias.name())) {
        return true;
      }
    }
    return false;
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
