package com.invaract.sparkadapter.internal.shim;

import com.invaract.sparkadapter.internal.Scala;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.VariableReference;
import org.apache.spark.sql.catalyst.plans.logical.CreateVariable;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation$;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.SetVariable;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.types.StructType;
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

  /** For each variable that the command sets, a query whose one column is the value. */
  static Map<String, LogicalPlan> setBy(LogicalPlan command) {
    Map<String, LogicalPlan> values = new LinkedHashMap<>();
    if (command instanceof SetVariable set) {
      List<Attribute> columns = Scala.list(set.sourceQuery().output());
      for (int i = 0; i < columns.size(); i++) {
        values.put(
            readBy(set.targetVariables().apply(i)).orElseThrow(),
            new Project(Scala.<NamedExpression>seq(List.of(columns.get(i))), set.sourceQuery()));
      }
    } else if (command.nodeName().equals("FetchCursor")) {
      // A cursor's query is only text here, so its values count as rows of unknown origin.
      for (Expression target : Scala.list(command.expressions())) {
        readBy(target).ifPresent(name -> values.put(name, unknown(target)));
      }
    } else if (command instanceof CreateVariable create) {
      for (LogicalPlan child : Scala.list(create.children())) {
        if (child instanceof ResolvedIdentifier name) {
          values.put(name.identifier().toString(), query(create.defaultExpr().child(), name));
        }
      }
    }
    return values;
  }

  private static LogicalPlan unknown(Expression variable) {
    StructType schema = new StructType().add("value", variable.dataType());
    return LocalRelation$.MODULE$.fromExternalRows(
        Scala.<Attribute>seq(Scala.list(DataTypeUtils.toAttributes(schema))),
        Scala.seq(List.of(RowFactory.create((Object) null))));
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
