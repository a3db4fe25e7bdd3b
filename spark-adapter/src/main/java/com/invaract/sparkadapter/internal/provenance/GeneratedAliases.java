package com.invaract.sparkadapter.internal.provenance;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.shim.VariableShim;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InheritAnalysisRules;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Window;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.NumericType;

/**
 * Finds the column names that Spark made from the text of an expression with a literal in it.
 * Numbers and booleans don't count, so {@code count(1)} and {@code round(x, 2)} keep their names.
 */
final class GeneratedAliases {
  /** All that Spark prints of an expression, but a lone column or literal, has one of these. */
  private static final Pattern PRINTED = Pattern.compile("[(\\[']|^CASE | I?LIKE ");

  private final List<Alias> candidates = new ArrayList<>();

  void visit(LogicalPlan node) {
    if (node instanceof Project project) {
      visit(project.projectList());
    } else if (node instanceof Aggregate aggregate) {
      visit(aggregate.aggregateExpressions());
    } else if (node instanceof Window window) {
      visit(window.windowExpressions());
    }
  }

  /** The names, after those that are known from the plans behind checkpoints and scratch data. */
  List<String> names(List<String> earlier) {
    if (candidates.isEmpty()) {
      return earlier;
    }
    Set<String> names = new LinkedHashSet<>(earlier);
    // A name may quote another, and a plan that is a graph has no order in which that comes first.
    int before;
    do {
      before = names.size();
      for (int i = candidates.size() - 1; i >= 0; i--) {
        Alias alias = candidates.get(i);
        if (!names.contains(alias.name()) && quotes(alias.child(), names)) {
          names.add(alias.name());
        }
      }
    } while (names.size() > before);
    return List.copyOf(names);
  }

  private void visit(scala.collection.Iterable<NamedExpression> columns) {
    for (var each = columns.iterator(); each.hasNext(); ) {
      if (each.next() instanceof Alias alias && isGenerated(alias)) {
        candidates.add(alias);
      }
    }
  }

  private static boolean isGenerated(Alias alias) {
    String name = alias.name();
    boolean looksPrinted =
        (alias.child() instanceof Literal literal && name.equals(String.valueOf(literal.value())))
            || (!isIdentifier(name) && PRINTED.matcher(name).find());
    // Column.alias and withColumn set these keys.
    return looksPrinted && alias.nonInheritableMetadataKeys().isEmpty() && !isSpelledOut(alias);
  }

  /** Spares the pattern for nearly all of a plan's hundreds of aliases. */
  private static boolean isIdentifier(String name) {
    return name.indexOf('(') < 0
        && name.indexOf(' ') < 0
        && name.indexOf('[') < 0
        && name.indexOf('\'') < 0;
  }

  /** Whether SQL text has the name right behind the expression. */
  private static boolean isSpelledOut(Alias alias) {
    var text = alias.origin();
    var value = alias.child().origin();
    if (text.sqlText().isEmpty()
        || text.stopIndex().isEmpty()
        || value.stopIndex().isEmpty()
        || !text.startIndex().equals(value.startIndex())) {
      return false;
    }
    String sql = text.sqlText().get();
    int from = (Integer) value.stopIndex().get() + 1;
    int to = (Integer) text.stopIndex().get() + 1;
    return from < to && to <= sql.length() && sql.substring(from, to).contains(alias.name());
  }

  private static boolean quotes(Expression root, Set<String> privateNames) {
    Deque<Expression> pending = new ArrayDeque<>(List.of(root));
    while (!pending.isEmpty()) {
      Expression part = pending.pop();
      if (part instanceof Literal literal
          ? isText(literal)
          : part instanceof NamedExpression column && privateNames.contains(column.name())) {
        return true;
      }
      if (VariableShim.readBy(part).isPresent()) {
        return true;
      }
      pending.addAll(Scala.list(part.children()));
      if (part instanceof InheritAnalysisRules shorthand) {
        pending.addAll(Scala.list(shorthand.parameters()));
      }
    }
    return false;
  }

  private static boolean isText(Literal literal) {
    return literal.value() != null
        && !(literal.dataType() instanceof NumericType
            || literal.dataType() instanceof BooleanType);
  }
}
