package com.invaract.sparkadapter.internal.shim;

import com.invaract.sparkadapter.internal.Scala;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.analysis.ResolvedProcedure;
import org.apache.spark.sql.catalyst.analysis.SQLFunctionNode;
import org.apache.spark.sql.catalyst.expressions.Between;
import org.apache.spark.sql.catalyst.expressions.CommonExpressionDef;
import org.apache.spark.sql.catalyst.expressions.CommonExpressionRef;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.With;
import org.apache.spark.sql.catalyst.plans.logical.Call;
import org.apache.spark.sql.catalyst.plans.logical.ExecutableDuringAnalysis;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.UnionLoopRef;
import org.apache.spark.sql.catalyst.plans.logical.UpdateEventTimeWatermarkColumn;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.connector.catalog.procedures.BoundProcedure;
import org.apache.spark.sql.connector.catalog.procedures.ProcedureParameter;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.util.SchemaUtils;

/** Spark 4.0 and later. It is never loaded on Spark 3.5, which lacks these classes. */
public final class Spark4Shim implements VersionShim {
  @Override
  public boolean runsDuringAnalysis(LogicalPlan node) {
    return node instanceof ExecutableDuringAnalysis;
  }

  @Override
  public boolean isMarker(LogicalPlan node) {
    return node instanceof SQLFunctionNode || node instanceof UpdateEventTimeWatermarkColumn;
  }

  @Override
  public boolean isRecursion(LogicalPlan leaf) {
    return leaf instanceof UnionLoopRef;
  }

  @Override
  public boolean isCollated(DataType type) {
    return SchemaUtils.hasNonUTF8BinaryCollation(type);
  }

  @Override
  public Expression spelledOut(Expression expression) {
    if (expression instanceof Between between) {
      return spelledOut(between.replacement());
    }
    return expression instanceof With with
        ? inlined(with.child(), Scala.list(with.defs()))
        : expression;
  }

  private static Expression inlined(Expression part, List<CommonExpressionDef> definitions) {
    if (part instanceof CommonExpressionRef reference) {
      return definitions.stream()
          .filter(definition -> definition.id().equals(reference.id()))
          .map(CommonExpressionDef::child)
          .findFirst()
          .orElse(part);
    }
    return part.mapChildren(child -> inlined(child, definitions));
  }

  @Override
  public Predicate<Expression> strictness(Class<?> function) {
    return Expression::nullIntolerant;
  }

  @Override
  public void checkCalls(
      SparkSessionExtensions extensions, Function<SparkSession, Predicate<LogicalPlan>> mayRun) {
    extensions.injectPreCBORule(session -> new CallCheckRule(mayRun.apply(session)));
  }

  @Override
  public void beforeResolution(
      SparkSessionExtensions extensions, Function<SparkSession, UnaryOperator<LogicalPlan>> rule) {
    extensions.injectHintResolutionRule(session -> new HintRule(rule.apply(session)));
  }

  private static final class HintRule extends Rule<LogicalPlan> {
    private final UnaryOperator<LogicalPlan> rule;

    HintRule(UnaryOperator<LogicalPlan> rule) {
      this.rule = rule;
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
      return rule.apply(plan);
    }
  }

  @Override
  public Object procedure(LogicalPlan call) {
    return ((ResolvedProcedure) ((Call) call).procedure()).procedure();
  }

  @Override
  public Map<String, Expression> arguments(LogicalPlan call) {
    Map<String, Expression> arguments = new HashMap<>();
    ProcedureParameter[] parameters = ((BoundProcedure) procedure(call)).parameters();
    for (int i = 0; i < parameters.length; i++) {
      arguments.put(parameters[i].name(), ((Call) call).args().apply(i));
    }
    return arguments;
  }

  @Override
  public Optional<String> variableReadBy(Expression expression) {
    return Spark4Variables.readBy(expression);
  }

  @Override
  public Map<String, Optional<LogicalPlan>> variablesSetBy(LogicalPlan command) {
    return Spark4Variables.setBy(command);
  }
}
