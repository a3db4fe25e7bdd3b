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
public final class VariableShim {
  private VariableShim() {}

  /** The name of the variable, if the expression is one. */
  public static Optional<String> readBy(Expression expression) {
    return expression instanceof VariableReference variable
        ? Optional.of(variable.identifier().toString())
        : Optional.empty();
  }

  /** For each variable that the command sets, a query whose one column is the value. */
  public static Map<String, LogicalPlan> setBy(LogicalPlan command) {
    Map<String, LogicalPlan> values = new LinkedHashMap<>();
    if (command instanceof SetVariable set) {
      List<Attribute> columns = Scala.list(set.sourceQuery().output());
      for (int i = 0; i < columns.size(); i++) {
        values.put(
            readBy(set.targetVariables().apply(i)).orElseThrow(),
            new Project(Scala.<NamedExpression>seq(List.of(columns.get(i))), set.sourceQuery()));
      }
    } else if (command instanceof CreateVariable create
        && create.name() instanceof ResolvedIdentifier name) {
      NamedExpression value =
          new Alias(
              create.defaultExpr().child(),
              name.identifier().name(),
              NamedExpression.newExprId(),
              Scala.seq(List.of()),
              Option.empty(),
              Scala.seq(List.of()));
      values.put(
          name.identifier().toString(),
          new Project(Scala.seq(List.of(value)), new OneRowRelation()));
    }
    return values;
  }
}
