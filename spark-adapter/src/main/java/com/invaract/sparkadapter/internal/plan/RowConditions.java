package com.invaract.sparkadapter.internal.plan;

import com.invaract.contract.spi.Quoted;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.shim.VariableShim;
import com.invaract.verification.spi.plan.ConditionTranslator.InvalidConditionException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.Analyzer;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAlias;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.PlanExpression;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser$;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import scala.Option;

/**
 * Parses and resolves the SQL of an {@code expression} check. A contract is not code, so the SQL
 * may use only the row's columns and Spark's own deterministic scalar functions. Each method throws
 * {@link InvalidConditionException} for anything else.
 */
public final class RowConditions {
  /** Built-in functions that load a class which an argument names. */
  private static final Set<String> JVM_CALLS =
      Set.of("reflect", "java_method", "try_reflect", "from_protobuf", "to_protobuf");

  /** Functions that take a type as text, with the place of that argument. */
  private static final Map<String, Integer> TYPE_ARGUMENTS =
      Map.of("from_json", 1, "from_csv", 1, "from_xml", 1, "variant_get", 2, "try_variant_get", 2);

  private static final Map<String, String> FUNCTION_GROUPS =
      Map.of(
          "agg_funcs", "an aggregate",
          "window_funcs", "a window function",
          "generator_funcs", "a generator");

  private RowConditions() {}

  /** Refuses all that can be told without a session or the columns. Nothing is looked up or run. */
  public static Expression parse(String sql) {
    Expression parsed;
    try {
      parsed = CatalystSqlParser$.MODULE$.parseExpression(sql);
    } catch (Exception e) {
      throw new InvalidConditionException("can't be parsed: " + reason(e));
    } catch (StackOverflowError e) {
      throw new InvalidConditionException("is nested too deeply");
    }
    parts(parsed).forEach(RowConditions::checkSyntax);
    return parsed;
  }

  /**
   * The condition over these attributes, analyzed by the active session. It is not optimized, so it
   * may hold expressions that only the optimizer replaces.
   */
  public static Expression resolve(String sql, List<Attribute> columns) {
    NamedExpression condition = new UnresolvedAlias(parse(sql), Option.empty());
    LogicalPlan row = LocalRelation.fromExternalRows(Scala.seq(columns), Scala.seq(List.of()));
    Analyzer analyzer = SparkSession.active().sessionState().analyzer();
    LogicalPlan plan;
    try {
      plan = analyzer.execute(new Project(Scala.seq(List.of(condition)), row));
      if (!plan.resolved()) {
        analyzer.checkAnalysis(plan);
      }
    } catch (Exception e) {
      throw new InvalidConditionException("does not fit the written columns: " + reason(e));
    }
    if (!(plan instanceof Project project)
        || !(project.child() instanceof LocalRelation)
        || project.projectList().size() != 1) {
      throw new InvalidConditionException("is not a condition on a single row");
    }
    Expression named = (Expression) project.projectList().head();
    Expression resolved = named instanceof Attribute ? named : named.children().head();
    parts(resolved).forEach(RowConditions::checkMeaning);
    refuse(!resolved.deterministic(), "is not deterministic");
    refuse(
        !resolved.dataType().equals(DataTypes.BooleanType),
        "gives " + resolved.dataType().simpleString() + ", not boolean");
    return spelledAs(columns, resolved);
  }

  /** Spark gives a column the case that the SQL has for it, which makes it another attribute. */
  private static Expression spelledAs(List<Attribute> columns, Expression part) {
    return part instanceof Attribute named
        ? columns.stream().filter(c -> c.exprId().equals(named.exprId())).findFirst().orElseThrow()
        : part.mapChildren(child -> spelledAs(columns, child));
  }

  private static void checkSyntax(Expression part) {
    refuse(part instanceof PlanExpression<?>, "has a subquery");
    refuse(part.nodeName().endsWith("WindowExpression"), "has a window");
    refuse(part.nodeName().endsWith("UnresolvedIdentifier"), "has an IDENTIFIER clause");
    if (part instanceof UnresolvedFunction call) {
      String name = call.nameParts().mkString(".").toLowerCase(Locale.ROOT);
      String calls = "calls " + Quoted.of(name) + ", which ";
      refuse(JVM_CALLS.contains(name), calls + "calls into the JVM");
      var builtIn = FunctionRegistry.expressions().get(name);
      refuse(builtIn.isEmpty(), calls + "is not a built-in function");
      String kind = FUNCTION_GROUPS.get(String.valueOf(builtIn.get()._1().getGroup()));
      refuse(kind != null, calls + "is " + kind);
      int type = TYPE_ARGUMENTS.getOrDefault(name, Integer.MAX_VALUE);
      refuse(
          type < call.arguments().size() && !isDdl(call.arguments().apply(type)),
          calls + "needs its type as a literal in DDL, such as 'a INT'");
    }
  }

  /** Spark reads any other text as JSON, and creates an object of each class that it names. */
  private static boolean isDdl(Expression type) {
    try {
      return type instanceof Literal text && DataType.fromDDL(String.valueOf(text.value())) != null;
    } catch (Exception notDdl) {
      return false;
    }
  }

  /** A job may register its own function under the name of a built-in one. */
  private static void checkMeaning(Expression part) {
    refuse(VariableShim.readBy(part).isPresent(), "reads a session variable");
    refuse(
        part instanceof UserDefinedExpression
            || part.nodeName().equals("SQLScalarFunction")
            || !part.getClass().getName().startsWith("org.apache.spark.sql.catalyst."),
        "calls a user-defined function");
  }

  private static List<Expression> parts(Expression whole) {
    List<Expression> parts = new ArrayList<>(List.of(whole));
    for (int i = 0; i < parts.size(); i++) {
      parts.addAll(Scala.list(parts.get(i).children()));
    }
    return parts;
  }

  /** Leaves out Spark's suggestions, since a column's name may hold one of the job's literals. */
  private static String reason(Exception e) {
    String message = e instanceof AnalysisException spark ? spark.message() : e.toString();
    return message.strip().split("\\R| Did you mean", 2)[0];
  }

  private static void refuse(boolean isWrong, String why) {
    if (isWrong) {
      throw new InvalidConditionException(why);
    }
  }
}
