package com.invaract.sparkadapter.internal.plan;

import static java.util.Objects.requireNonNull;

import com.invaract.contract.DataType.Member;
import com.invaract.contract.spi.Types;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.SparkTypes;
import com.invaract.sparkadapter.internal.shim.PlanShim;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Step;
import com.invaract.verification.spi.plan.Step.JoinKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.JoinType;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationDef;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationRef;
import org.apache.spark.sql.catalyst.plans.logical.CollectMetrics;
import org.apache.spark.sql.catalyst.plans.logical.Deduplicate;
import org.apache.spark.sql.catalyst.plans.logical.DeduplicateWithinWatermark;
import org.apache.spark.sql.catalyst.plans.logical.Distinct;
import org.apache.spark.sql.catalyst.plans.logical.EventTimeWatermark;
import org.apache.spark.sql.catalyst.plans.logical.Except;
import org.apache.spark.sql.catalyst.plans.logical.Expand;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.Intersect;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LateralJoin;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Offset;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Range;
import org.apache.spark.sql.catalyst.plans.logical.RebalancePartitions;
import org.apache.spark.sql.catalyst.plans.logical.RepartitionOperation;
import org.apache.spark.sql.catalyst.plans.logical.ResolvedHint;
import org.apache.spark.sql.catalyst.plans.logical.Sample;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.Tail;
import org.apache.spark.sql.catalyst.plans.logical.TypedFilter;
import org.apache.spark.sql.catalyst.plans.logical.UnaryNode;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.catalyst.plans.logical.View;
import org.apache.spark.sql.catalyst.plans.logical.Window;
import org.apache.spark.sql.catalyst.plans.logical.WithCTE;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Translates relational operators. One that is not known here is opaque. */
final class OperatorTranslator {
  private static final Map<String, JoinKind> JOIN_KINDS =
      Map.of(
          "INNER", JoinKind.INNER,
          "CROSS", JoinKind.CROSS,
          "LEFT OUTER", JoinKind.LEFT,
          "RIGHT OUTER", JoinKind.RIGHT,
          "FULL OUTER", JoinKind.FULL,
          "LEFT SEMI", JoinKind.SEMI,
          "LEFT ANTI", JoinKind.ANTI);

  private final LeafResolver leaves;
  private final ExpressionTranslator expressions = new ExpressionTranslator(this);
  private final Map<Long, CTERelationDef> ctes = new HashMap<>();
  private final Map<Long, Rel> usedCtes = new HashMap<>();

  OperatorTranslator(LeafResolver leaves) {
    this.leaves = leaves;
  }

  LeafResolver leaves() {
    return leaves;
  }

  ExpressionTranslator expressions() {
    return expressions;
  }

  void define(List<CTERelationDef> definitions) {
    for (CTERelationDef definition : definitions) {
      ctes.put(definition.id(), definition);
      // A view that is used twice brings its definitions twice, under one id.
      usedCtes.remove(definition.id());
    }
  }

  ColumnScope translate(LogicalPlan plan) {
    // Long plans are long chains of steps with one input, which are walked without recursion.
    Deque<LogicalPlan> chain = new ArrayDeque<>();
    LogicalPlan node = plan;
    Optional<Leaf> leaf = leaves.resolve(node);
    while (leaf.isEmpty() && node instanceof UnaryNode) {
      chain.push(node);
      node = node.children().head();
      leaf = leaves.resolve(node);
    }
    ColumnScope scope;
    if (leaf.isPresent()) {
      Leaf found = leaf.get();
      scope = withOutput(node, columns -> LeafRels.of(found, columns));
      scope = Databases.feed(node, found) ? scope.on(scope.rel().inDatabase()) : scope;
      scope = found instanceof Leaf.Stored && !leaves.readsSnapshot(node) ? inexact(scope) : scope;
    } else {
      scope = start(node);
    }
    scope = node.isStreaming() ? inexact(scope) : scope;
    while (!chain.isEmpty()) {
      LogicalPlan step = chain.pop();
      scope =
          step instanceof Aggregate aggregate && step.isStreaming()
              ? fromState(aggregate, scope)
              : unary(step, scope);
    }
    return scope;
  }

  /** A micro-batch may give groups that earlier batches made, or none at all. */
  private ColumnScope fromState(Aggregate aggregate, ColumnScope input) {
    ColumnScope groups = unary(aggregate, inexact(input));
    return aggregate.groupingExpressions().isEmpty() ? inexact(groups) : groups;
  }

  private static ColumnScope inexact(ColumnScope scope) {
    return scope.on(scope.rel().inexact());
  }

  private ColumnScope start(LogicalPlan plan) {
    if (plan instanceof Join join && JOIN_KINDS.containsKey(join.joinType().sql())) {
      ColumnScope left = translate(join.left());
      return join(left, translate(join.right()), join.joinType(), join.condition(), false);
    }
    if (plan instanceof WithCTE with) {
      define(Scala.list(with.cteDefs()));
      return translate(with.plan());
    }
    if (plan instanceof CTERelationRef reference && ctes.containsKey(reference.cteId())) {
      Rel definition = cte(reference.cteId());
      return withOutput(plan, columns -> LeafRels.byPosition(definition, columns));
    }
    if (plan instanceof OneRowRelation) {
      return ColumnScope.of(LeafRels.ONE_ROW, List.of());
    }
    if (plan instanceof Range range) {
      return withOutput(plan, columns -> LeafRels.range(range, columns));
    }
    if (plan instanceof LocalRelation local) {
      return withOutput(plan, columns -> LeafRels.inline(local, columns));
    }
    List<ColumnScope> scopes = new ArrayList<>();
    for (LogicalPlan child : Scala.list(plan.children())) {
      scopes.add(translate(child));
    }
    List<Rel> inputs = scopes.stream().map(ColumnScope::rel).toList();
    // Spark works out a union's output anew from all the unions under it.
    List<Member> united = plan instanceof Union ? united(inputs) : null;
    if (united != null) {
      return scopes.get(0).on(new Rel(new Step.Union(), inputs, united));
    }
    return withOutput(plan, columns -> new Rel(combination(plan), inputs, columns));
  }

  /** The union of the inputs, or null if their types differ. */
  private static @Nullable List<Member> united(List<Rel> inputs) {
    List<Member> columns = new ArrayList<>(inputs.get(0).columns());
    for (Rel input : inputs) {
      for (int i = 0; i < columns.size(); i++) {
        Member first = columns.get(i);
        Member other = input.columns().get(i);
        if (!first.type().equals(other.type())) {
          return null;
        }
        columns.set(
            i, new Member(first.name(), first.type(), first.nullable() || other.nullable()));
      }
    }
    return columns;
  }

  private static Step combination(LogicalPlan plan) {
    if (plan instanceof Union) {
      return new Step.Union();
    }
    if (plan instanceof Intersect intersect) {
      List<Attribute> output = Scala.list(plan.output());
      return new Step.Intersect(
          intersect.isAll(),
          IntStream.range(0, output.size())
              .filter(i -> PlanShim.isCollated(output.get(i).dataType()))
              .boxed()
              .collect(Collectors.toSet()));
    }
    return plan instanceof Except except
        ? new Step.Except(except.isAll())
        : new Step.Opaque(plan.nodeName());
  }

  private Rel cte(long id) {
    Rel rel = usedCtes.get(id);
    if (rel == null) {
      rel = translate(requireNonNull(ctes.get(id)).child()).rel();
      usedCtes.put(id, rel);
    }
    return rel;
  }

  private ColumnScope unary(LogicalPlan plan, ColumnScope input) {
    if (plan instanceof Project project) {
      List<NamedExpression> named = Scala.list(project.projectList());
      List<Expr> values = expressions.named(named, input, false);
      return computed(new Step.Project(values), named, values, input);
    }
    if (plan instanceof Filter filter) {
      return input.then(new Step.Filter(expressions.of(filter.condition(), input)));
    }
    if (changesNothing(plan)) {
      return input;
    }
    if (plan instanceof Aggregate aggregate) {
      List<Expr> keys = expressions.all(aggregate.groupingExpressions(), input);
      List<NamedExpression> named = Scala.list(aggregate.aggregateExpressions());
      List<Expr> values = expressions.named(named, input, !keys.isEmpty());
      return computed(new Step.Aggregate(keys, values), named, values, input);
    }
    if (plan instanceof Window window) {
      List<NamedExpression> named = Scala.list(window.windowExpressions());
      return appended(input, named, expressions.named(named, input, false));
    }
    if (plan instanceof Generate generate && generate.unrequiredChildIndex().isEmpty()) {
      List<Attribute> made = Scala.list(generate.generatorOutput());
      return appended(input, made, GeneratorTranslator.columns(generate, expressions, input));
    }
    if (plan instanceof Expand expand) {
      return expand(expand, input);
    }
    if (plan instanceof LateralJoin join && JOIN_KINDS.containsKey(join.joinType().sql())) {
      ColumnScope right = expressions.within(input, join.right().plan());
      boolean correlated = join.right().outerAttrs().nonEmpty();
      return join(input, right, join.joinType(), join.condition(), correlated);
    }
    Step.Subset subset = subset(plan, input);
    if (subset != null) {
      return input.then(subset);
    }
    Step opaque = new Step.Opaque(plan.nodeName());
    return withOutput(plan, columns -> new Rel(opaque, List.of(input.rel()), columns));
  }

  private static boolean changesNothing(LogicalPlan plan) {
    return plan instanceof SubqueryAlias
        || plan instanceof View
        || plan instanceof ResolvedHint
        || plan instanceof RepartitionOperation
        || plan instanceof RebalancePartitions
        || plan instanceof CollectMetrics
        || PlanShim.isMarker(plan);
  }

  private Step.@Nullable Subset subset(LogicalPlan plan, ColumnScope input) {
    if (plan instanceof Distinct) {
      return new Step.Subset("distinct", Step.Selection.ONE_PER_KEY, input.references());
    }
    if (plan instanceof TypedFilter) {
      return new Step.Subset("typed filter", Step.Selection.SOME_ROWS, input.references());
    }
    if (plan instanceof Sample sample) {
      Expr share = new Expr.Literal(sample.upperBound() - sample.lowerBound(), Types.DOUBLE);
      Step.Selection selection =
          sample.withReplacement() ? Step.Selection.OTHER : Step.Selection.SOME_ROWS;
      return new Step.Subset("sample", selection, List.of(share));
    }
    String kind = subsetKind(plan);
    if (kind == null) {
      return null;
    }
    Step.Selection selection =
        switch (kind) {
          case "limit" -> Step.Selection.LEADING_ROWS;
          case "distinct" -> Step.Selection.ONE_PER_KEY;
          case "sort" -> Step.Selection.ALL_ROWS;
          default -> Step.Selection.SOME_ROWS;
        };
    return new Step.Subset(kind, selection, expressions.all(plan.expressions(), input));
  }

  private static @Nullable String subsetKind(LogicalPlan plan) {
    if (plan instanceof Sort) {
      return "sort";
    }
    if (plan instanceof GlobalLimit || plan instanceof LocalLimit) {
      return "limit";
    }
    if (plan instanceof Deduplicate || plan instanceof DeduplicateWithinWatermark) {
      return "distinct";
    }
    if (plan instanceof Offset) {
      return "offset";
    }
    if (plan instanceof Tail) {
      return "tail";
    }
    return plan instanceof EventTimeWatermark ? "watermark" : null;
  }

  private ColumnScope join(
      ColumnScope left,
      ColumnScope right,
      JoinType type,
      Option<Expression> on,
      boolean correlated) {
    JoinKind kind = requireNonNull(JOIN_KINDS.get(type.sql()));
    ColumnScope both = left.beside(right);
    Expr condition = on.isDefined() ? expressions.of(on.get(), both) : Expr.TRUE;
    ColumnScope kept = kind == JoinKind.SEMI || kind == JoinKind.ANTI ? left : both;
    Step step = new Step.Join(kind, condition, correlated);
    return kept.on(new Rel(step, List.of(left.rel(), right.rel()), kept.columns()));
  }

  private ColumnScope expand(Expand expand, ColumnScope input) {
    List<List<Expr>> rows = new ArrayList<>();
    for (var projection : Scala.list(expand.projections())) {
      List<Expr> row = expressions.all(projection, input);
      row.replaceAll(ExpressionTranslator::suppliedByEngine);
      rows.add(row);
    }
    return withOutput(
        expand, columns -> new Rel(new Step.Expand(rows), List.of(input.rel()), columns));
  }

  private static ColumnScope computed(
      Step step, List<NamedExpression> named, List<Expr> values, ColumnScope input) {
    return ColumnScope.of(
        new Rel(step, List.of(input.rel()), members(named, values, input)), named);
  }

  private static ColumnScope appended(
      ColumnScope input, List<? extends NamedExpression> named, List<Expr> added) {
    List<Expr> values = input.references();
    values.addAll(added);
    List<Member> columns = input.columns();
    columns.addAll(members(named, added, input));
    Rel rel = new Rel(new Step.Project(values), List.of(input.rel()), columns);
    return input.beside(ColumnScope.of(rel, named)).on(rel);
  }

  private static List<Member> members(
      List<? extends NamedExpression> named, List<Expr> values, ColumnScope input) {
    List<Member> columns = new ArrayList<>(named.size());
    for (int i = 0; i < named.size(); i++) {
      String name = named.get(i).name();
      if (values.get(i) instanceof Expr.Column column) {
        Member same = input.rel().columns().get(column.index());
        columns.add(same.name().equals(name) ? same : new Member(name, same.type(), true));
      } else {
        columns.add(new Member(name, SparkTypes.of(((Expression) named.get(i)).dataType()), true));
      }
    }
    return columns;
  }

  private static ColumnScope withOutput(LogicalPlan plan, Function<List<Member>, Rel> rel) {
    List<Attribute> output = Scala.list(plan.output());
    return ColumnScope.of(rel.apply(SparkTypes.members(output)), output);
  }
}
