package com.invaract.sparkadapter.internal.plan;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.verification.spi.plan.WritePlan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.Analyzer;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.catalog.InMemoryCatalog;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BindReferences;
import org.apache.spark.sql.catalyst.expressions.CreateArray;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Generator;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceable;
import org.apache.spark.sql.catalyst.expressions.TimeZoneAwareExpression;
import org.apache.spark.sql.catalyst.expressions.Unevaluable;
import org.apache.spark.sql.catalyst.expressions.WindowFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.internal.SQLConf;
import scala.Option;

/**
 * Evaluates random expressions with Spark's own analyzer and interpreter, without a session, and
 * holds the prover's verdicts against the results. {@code dev/soundness} runs it at length.
 */
public final class Soundness {
  private static final int PER_QUERY = 25;
  private static final int ROWS = 150;

  /** They reach outside the row, or make values as large as an argument says. */
  private static final Set<String> UNSAFE =
      Set.of(
          "reflect java_method try_reflect repeat space sequence array_repeat array_insert lpad rpad format_number format_string printf round bround ceil ceiling floor randstr"
              .split(" "));

  private final Oracle oracle = new Oracle();
  private final RandomSql sql;
  private final SessionCatalog catalog =
      new SessionCatalog(
          new InMemoryCatalog(new SparkConf(), new Configuration()), FunctionRegistry.builtin());
  private final Analyzer analyzer = new Analyzer(catalog);
  private final LocalRelation table;

  Soundness(long seed) {
    sql = new RandomSql(new Random(seed));
    table = (LocalRelation) analyzed(sql.table(ROWS)).collectLeaves().head();
  }

  /** Takes the number of expressions and a seed. */
  public static void main(String[] arguments) {
    int count = Integer.parseInt(arguments[0]);
    long seed = Long.parseLong(arguments[1]);
    Oracle expressions = new Soundness(seed).expressions(count);
    Oracle functions = new Soundness(seed).functions(300);
    System.out.println("Random expressions: " + expressions);
    System.out.println("Calls of built-in functions: " + functions);
    Stream.of(expressions, functions)
        .forEach(each -> each.wrong.stream().limit(40).forEach(System.out::println));
    System.exit(expressions.wrong.isEmpty() && functions.wrong.isEmpty() ? 0 : 1);
  }

  /** Every other query is analyzed and run in ANSI mode. */
  Oracle expressions(int count) {
    for (int query = 0; oracle.columns < count; query++) {
      SQLConf conf = new SQLConf();
      conf.setConfString("spark.sql.ansi.enabled", Boolean.toString(query % 2 == 1));
      SQLConf.withExistingConf(conf, this::oneQuery);
    }
    return oracle;
  }

  private Oracle oneQuery() {
    Filter filter;
    List<InternalRow> rows;
    String where;
    do {
      where = sql.filter() + " AND " + sql.filter();
      filter = new Filter(resolved(where), table);
      List<Object> outcomes =
          filter.condition().resolved()
              ? evaluate(filter.condition(), Scala.list(table.data()), true)
              : Collections.nCopies(ROWS, null);
      rows =
          IntStream.range(0, ROWS)
              .filter(i -> Boolean.TRUE.equals(outcomes.get(i)))
              .mapToObj(table.data()::apply)
              .toList();
    } while (rows.isEmpty());
    List<String> texts =
        Stream.generate(() -> sql.expression(sql.kind(), sql.pick(List.of(1, 1, 2, 2, 3))))
            .limit(PER_QUERY)
            .toList();
    String context = " WHERE " + where + (SQLConf.get().ansiEnabled() ? " in ANSI mode" : "");
    // Spark refuses some casts in ANSI mode.
    List<Expression> accepted = resolved(texts).stream().filter(Expression::resolved).toList();
    judge(accepted, filter, rows, i -> accepted.get(i).sql() + context);
    return oracle;
  }

  /**
   * Calls each built-in scalar function on columns that are not null, and as a filter on columns
   * that are, since what the prover knows of most functions is what Spark says of their nulls.
   */
  Oracle functions(int triesEach) {
    List<Attribute> columns = Scala.list(table.output());
    List<InternalRow> all = Scala.list(table.data());
    List<InternalRow> complete = all.stream().filter(row -> !row.anyNull()).toList();
    LogicalPlan present = table;
    for (Attribute column : columns) {
      present = new Filter(new IsNotNull(column), present);
    }
    for (String name : new TreeSet<>(Scala.map(FunctionRegistry.expressions()).keySet())) {
      Set<List<Expression>> tried = new HashSet<>();
      for (int i = 0; i < triesEach && !UNSAFE.contains(name); i++) {
        List<Expression> arguments =
            Stream.generate(() -> argument(columns)).limit(1 + i % 3).toList();
        Expression call = tried.add(arguments) ? call(name, arguments) : null;
        if (call != null) {
          judge(List.of(call), present, complete, index -> name + arguments);
          List<Object> results = evaluate(call, all, true);
          List<InternalRow> kept =
              IntStream.range(0, ROWS)
                  .filter(row -> results.get(row) != null)
                  .mapToObj(all::get)
                  .toList();
          List<Expression> used =
              Scala.list(call.references().toSeq()).stream().map(Expression.class::cast).toList();
          Oracle filtered = new Oracle();
          judge(
              filtered,
              used,
              new Filter(new IsNotNull(call), table),
              kept,
              index -> "an argument of " + name + arguments);
          oracle.wrong.addAll(filtered.wrong);
        }
      }
    }
    return oracle;
  }

  private Expression argument(List<Attribute> columns) {
    Attribute column =
        sql.pick(List.of(true, false))
            ? sql.pick(columns)
            : columns.get(sql.pick(List.of(1, 4, 7, 7)));
    return sql.pick(List.of(0, 0, 0, 0, 1)) == 0
        ? column
        : new CreateArray(Scala.seq(List.of(column)), false);
  }

  /** Null when the function does not take these arguments, or is no scalar function. */
  private static Expression call(String name, List<Expression> arguments) {
    try {
      Expression call =
          (Expression)
              FunctionRegistry.builtin()
                  .lookupFunction(new FunctionIdentifier(name), Scala.seq(arguments));
      call =
          call instanceof TimeZoneAwareExpression zoned
              ? (Expression) zoned.withTimeZone("UTC")
              : call;
      boolean scalar =
          !(call instanceof AggregateFunction
              || call instanceof WindowFunction
              || call instanceof Generator
              || call instanceof Unevaluable);
      return scalar && call.resolved() && call.deterministic() && call.dataType() != null
          ? call
          : null;
    } catch (Exception | AssertionError refused) {
      return null;
    }
  }

  private void judge(
      List<Expression> expressions,
      LogicalPlan from,
      List<InternalRow> rows,
      IntFunction<String> text) {
    judge(oracle, expressions, from, rows, text);
  }

  private void judge(
      Oracle by,
      List<Expression> expressions,
      LogicalPlan from,
      List<InternalRow> rows,
      IntFunction<String> text) {
    List<NamedExpression> named = new ArrayList<>();
    for (Expression expression : expressions) {
      named.add(
          new Alias(
              expression,
              "c" + named.size(),
              NamedExpression.newExprId(),
              Scala.seq(List.of()),
              Option.empty(),
              Scala.seq(List.of())));
    }
    Leaf stored = new Leaf.Stored(List.of());
    WritePlan logic =
        new PlanTranslator(
                node -> node instanceof LocalRelation ? Optional.of(stored) : Optional.empty())
            .query(new Project(Scala.seq(named), from), List.of());
    by.judge(logic, expressions.stream().map(each -> evaluate(each, rows, false)).toList(), text);
  }

  /** A row on which the expression fails is written by no job, and gives no value or else null. */
  private List<Object> evaluate(
      Expression expression, List<InternalRow> rows, boolean failureIsNull) {
    Expression bound =
        BindReferences.bindReference(
            runnable(expression),
            org.apache.spark.sql.catalyst.expressions.package$.MODULE$.AttributeSeq(table.output()),
            false);
    List<Object> values = new ArrayList<>();
    for (InternalRow row : rows) {
      try {
        values.add(InternalRow.copyValue(bound.eval(row)));
      } catch (Exception failure) {
        if (failureIsNull) {
          values.add(null);
        }
      }
    }
    return values;
  }

  static Expression runnable(Expression expression) {
    return expression instanceof RuntimeReplaceable replaceable
        ? runnable(replaceable.replacement())
        : expression.mapChildren(Soundness::runnable);
  }

  private Expression resolved(String text) {
    return resolved(List.of(text)).get(0);
  }

  private List<Expression> resolved(List<String> texts) {
    List<NamedExpression> parsed = new ArrayList<>();
    texts.forEach(
        text ->
            parsed.add(
                (NamedExpression) new CatalystSqlParser().parseExpression("(" + text + ") AS c")));
    Project project = (Project) analyzer.execute(new Project(Scala.seq(parsed), table));
    return Scala.list(project.projectList()).stream().map(each -> ((Alias) each).child()).toList();
  }

  private LogicalPlan analyzed(String query) {
    return analyzer.execute(new CatalystSqlParser().parsePlan(query));
  }
}
