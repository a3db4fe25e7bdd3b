package com.invaract.sparkadapter.internal.plan;

import com.invaract.sparkadapter.internal.Scala;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.View;
import org.apache.spark.sql.execution.CommandExecutionMode;

/**
 * Queries that compute one row from constants. Many share a write, since each column has its own
 * proof. Those that Spark is known to fail share other writes, which are checked all the same.
 */
final class ScalarBatch {
  private record Query(String description, List<Expression> values, boolean fails) {}

  private final ScriptTrial trial;
  private final FileColumns files;
  private final List<Query> queries = new ArrayList<>();

  ScalarBatch(ScriptTrial trial, FileColumns files) {
    this.trial = trial;
    this.files = files;
  }

  /** Whether the query is of this kind, and will be written with the batch. */
  boolean offer(LogicalPlan query, String description) {
    if (!(query instanceof Project project) || query.exists(node -> !keepsOneRow(node))) {
      return false;
    }
    List<Expression> values = new ArrayList<>();
    for (NamedExpression column : Scala.list(project.projectList())) {
      if (!(column instanceof Alias alias)
          || alias.references().nonEmpty()
          || SubqueryExpression.hasSubquery(alias)) {
        return false;
      }
      values.add(alias.child());
    }
    queries.add(new Query(description, values, fails(values)));
    return true;
  }

  /**
   * From files, each value is computed twice, on a row of its literals and a row of nulls: from
   * bare columns, and from columns that the prover knows to be not null.
   */
  void flush() {
    write(queries, new OneRowRelation(), "as written");
    Map<Expression, Attribute> columns = new LinkedHashMap<>();
    List<Query> fromFiles = new ArrayList<>();
    for (Query query : queries) {
      List<Expression> values = new ArrayList<>();
      for (Expression value : query.values()) {
        Expression bare = FileColumns.withLiterals(value, literal -> column(literal, columns));
        if (bare.references().nonEmpty()) {
          values.add(
              FileColumns.withLiterals(
                  value,
                  literal -> new Coalesce(Scala.seq(List.of(column(literal, columns), literal)))));
          if (query.fails() || !mayFail(onNulls(bare))) {
            values.add(bare);
          }
        }
      }
      if (!values.isEmpty()) {
        fromFiles.add(new Query(query.description() + " from files", values, query.fails()));
      }
    }
    if (!fromFiles.isEmpty()) {
      Object[] literals = columns.keySet().stream().map(key -> ((Literal) key).value()).toArray();
      LogicalPlan file =
          files.stored(
              List.copyOf(columns.values()),
              List.of(new GenericInternalRow(literals), new GenericInternalRow(literals.length)));
      write(fromFiles, file, "from files");
    }
    queries.clear();
  }

  private void write(List<Query> all, LogicalPlan from, String form) {
    for (boolean fails : List.of(false, true)) {
      List<Query> some = new ArrayList<>();
      int width = 0;
      for (Query query : all.stream().filter(each -> each.fails() == fails).toList()) {
        if (width + query.values().size() > TrialWrites.MOST_COLUMNS) {
          writeOrSplit(some, from, form);
          some.clear();
          width = 0;
        }
        some.add(query);
        width += query.values().size();
      }
      writeOrSplit(some, from, form);
    }
  }

  private void writeOrSplit(List<Query> some, LogicalPlan from, String form) {
    if (some.isEmpty()) {
      return;
    }
    LogicalPlan together =
        TrialWrites.named(some.stream().flatMap(query -> query.values().stream()).toList(), from);
    boolean doomed = some.get(0).fails();
    if (some.size() == 1 && !doomed) {
      trial.writeAlone(together, some.get(0).description(), form);
      return;
    }
    List<String> descriptions = new ArrayList<>();
    some.forEach(query -> query.values().forEach(value -> descriptions.add(query.description())));
    boolean ran = trial.writeTogether(together, descriptions);
    if (ran || doomed) {
      some.forEach(query -> trial.count(form, ran));
    } else {
      writeOrSplit(some.subList(0, some.size() / 2), from, form);
      writeOrSplit(some.subList(some.size() / 2, some.size()), from, form);
    }
  }

  private static Attribute column(Expression literal, Map<Expression, Attribute> columns) {
    return columns.computeIfAbsent(
        literal,
        key ->
            FileColumns.alias(key, "a" + columns.size(), NamedExpression.newExprId())
                .toAttribute()
                .withNullability(true));
  }

  private static Expression onNulls(Expression value) {
    return value instanceof Attribute
        ? new Literal(null, value.dataType())
        : value.mapChildren(ScalarBatch::onNulls);
  }

  /** The optimizer has the last word, since it supplies some values itself. */
  private boolean fails(List<Expression> values) {
    try {
      if (values.stream().anyMatch(ScalarBatch::mayFail)) {
        trial
            .plain
            .sessionState()
            .executePlan(
                TrialWrites.named(values, new OneRowRelation()), CommandExecutionMode.SKIP())
            .optimizedPlan();
      }
      return false;
    } catch (Exception | AssertionError failure) {
      return true;
    }
  }

  private static boolean mayFail(Expression value) {
    try {
      Soundness.runnable(value).eval(null);
      return false;
    } catch (Exception | AssertionError failure) {
      return true;
    }
  }

  private static boolean keepsOneRow(LogicalPlan node) {
    return node instanceof Project
        || node instanceof SubqueryAlias
        || node instanceof View
        || node instanceof OneRowRelation;
  }
}
