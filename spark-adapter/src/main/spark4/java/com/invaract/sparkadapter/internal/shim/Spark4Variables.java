package com.invaract.sparkadapter.internal.shim;

import com.invaract.sparkadapter.internal.Scala;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.VariableReference;
import org.apache.spark.sql.catalyst.plans.logical.CreateVariable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.SetVariable;
import scala.Option;

/** Where Spark 4's plans read and set session variables. */
final class Spark4Variables {
  private Spark4Variables() {}

  /** The name of the variable, if the expression is one. */
  static Optional<String> readBy(Expression expression) {
    return expression instanceof VariableReference variable
        ? Optional.of(variable.identifier().toString())
        : Optional.empty();
  }

  /** For each variable that the command sets, a query of its value; empty if no plan shows it. */
  static Map<String, Optional<LogicalPlan>> setBy(LogicalPlan command) {
    Map<String, Optional<LogicalPlan>> values = new LinkedHashMap<>();
    if (command instanceof SetVariable set) {
      List<Attribute> columns = Scala.list(set.sourceQuery().output());
      for (int i = 0; i < columns.size(); i++) {
        LogicalPlan value =
            new Project(Scala.<NamedExpression>seq(List.of(columns.get(i))), set.sourceQuery());
        values.put(
            readBy(set.targetVariables().apply(i)).orElseThrow(),
            isOfLoop(set) ? Optional.empty() : Optional.of(value));
      }
    } else if (command.nodeName().equals("FetchCursor")) {
      // A cursor's query is only text here.
      for (Expression target : Scala.list(command.expressions())) {
        readBy(target).ifPresent(name -> values.put(name, Optional.empty()));
      }
    } else if (command instanceof CreateVariable create) {
      for (LogicalPlan child : Scala.list(create.children())) {
        if (child instanceof ResolvedIdentifier name) {
          values.put(
              name.identifier().toString(), Optional.of(query(create.defaultExpr().child(), name)));
        }
      }
    }
    return values;
  }

  /** A FOR loop collects its rows, and sets each value as a literal that is in no SQL text. */
  private static boolean isOfLoop(SetVariable set) {
    return set.origin().startIndex().isEmpty()
        && set.sourceQuery().collectLeaves().forall(OneRowRelation.class::isInstance);
  }

  private static LogicalPlan query(Expression value, ResolvedIdentifier name) {
    NamedExpression column =
        new Alias(
            value,
            name.identifier().name(),
            NamedExpression.newExprId(),
            Scala.seq(List.of()),
            Option.empty(),
            Scala.seq(List.of()));
    return new Project(Scala.seq(List.of(column)), new OneRowRelation());
  }
}
