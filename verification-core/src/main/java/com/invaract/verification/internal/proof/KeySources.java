package com.invaract.verification.internal.proof;

import com.invaract.contract.DataType;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetCheck;
import com.invaract.verification.internal.MatchedWrite;
import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Step;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The keys that a step makes itself, whatever the keys of its inputs are. */
record KeySources(MatchedWrite matched) {
  List<ColumnTuple> keysMadeBy(Rel rel) {
    return candidates(rel)
        .filter(key -> key.parts().stream().allMatch(part -> isComparable(rel, part)))
        .toList();
  }

  /** The one declared input whose rows a node gives, each of them at most once. */
  Optional<Dataset> inputOf(Rel rel) {
    return rel.step() instanceof Step.Scan scan && scan.reads().size() == 1
        ? matched.declaration().apply(scan.reads().get(0))
        : Optional.empty();
  }

  /**
   * Not every operator takes all NaNs, or both zeros, as one value. Nested values may hold them.
   */
  private static boolean isComparable(Rel rel, BitSet part) {
    return part.stream()
        .mapToObj(i -> rel.columns().get(i).type())
        .allMatch(
            type ->
                type instanceof DataType.Decimal
                    || (type instanceof DataType.Primitive && !NumberLine.isFloating(type)));
  }

  private Stream<ColumnTuple> candidates(Rel rel) {
    Step step = rel.step();
    if (step instanceof Step.Aggregate aggregate) {
      // Two user-defined functions can look the same, and then one would stand in for both.
      List<Expr> computed =
          aggregate.keys().stream().filter(key -> !ColumnCopies.isRepeatable(key)).toList();
      return Set.copyOf(computed).size() < computed.size()
          ? Stream.empty()
          : among(aggregate.values(), aggregate.keys()).stream();
    }
    if (step instanceof Step.Project project) {
      return ColumnCopies.generates(project) ? range(rel, project) : rowNumbers(project);
    }
    if (step instanceof Step.Expand expand && rel.input().step() instanceof Step.OneRow) {
      return literalKeys(rel, expand);
    }
    List<Expr> all = IntStream.range(0, rel.width()).<Expr>mapToObj(Expr.Column::new).toList();
    if (step instanceof Step.Subset subset && subset.selection() == Step.Selection.ONE_PER_KEY) {
      return among(all, subset.keys()).stream();
    }
    if ((step instanceof Step.Except except && !except.keepsDuplicates())
        || (step instanceof Step.Intersect intersect && !intersect.keepsDuplicates())) {
      return among(all, all).stream();
    }
    return inputOf(rel).stream()
        .flatMap(input -> input.checks().stream())
        .filter(
            check ->
                check instanceof DatasetCheck.Unique unique
                    && unique.scope() == DatasetCheck.KeyScope.DATASET
                    && unique.strictness().allowsNoBadRow())
        .flatMap(check -> ColumnTuple.named(rel, check.columns(), matched.names()).stream());
  }

  /** The columns that have these values; empty if one is not among them. Constants need none. */
  private static Optional<ColumnTuple> among(List<Expr> columns, List<Expr> values) {
    Map<Expr, BitSet> places = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      places.computeIfAbsent(columns.get(i), unused -> new BitSet()).set(i);
    }
    List<Expr> varying = values.stream().filter(value -> !(value instanceof Expr.Literal)).toList();
    return places.keySet().containsAll(varying)
        ? Optional.of(new ColumnTuple(varying.stream().map(places::get).toList()))
        : Optional.empty();
  }

  private static Stream<ColumnTuple> range(Rel rel, Step.Project project) {
    return rel.input().step() instanceof Step.OneRow
            && ColumnCopies.isRange(project.values().get(0))
        ? Stream.of(ColumnTuple.of(List.of(0)))
        : Stream.empty();
  }

  private static Stream<ColumnTuple> rowNumbers(Step.Project project) {
    List<ColumnTuple> found = new ArrayList<>();
    for (int i = 0; i < project.values().size(); i++) {
      if (project.values().get(i) instanceof Expr.Call call && call.is(CallProperty.NUMBERS_ROWS)) {
        ColumnTuple number = ColumnTuple.of(List.of(i));
        List<Expr> partition =
            call.steering().stream()
                .filter(key -> !(key instanceof Expr.Call order && order.is(CallProperty.SORT_KEY)))
                .toList();
        among(project.values(), partition).ifPresent(key -> found.add(key.plus(number)));
      }
    }
    return found.stream();
  }

  /** Each column of inline rows that has no value twice. */
  private static Stream<ColumnTuple> literalKeys(Rel rel, Step.Expand expand) {
    return IntStream.range(0, rel.width())
        .filter(i -> areDistinct(expand.rows().stream().map(row -> row.get(i)).toList()))
        .mapToObj(i -> ColumnTuple.of(List.of(i)));
  }

  /** Texts count only where no collation could find them equal. */
  private static boolean areDistinct(List<Expr> values) {
    Set<Object> seen = new HashSet<>();
    for (Expr value : values) {
      Object constant = value instanceof Expr.Literal literal ? literal.value() : null;
      boolean isNew =
          constant instanceof BigDecimal number
              ? seen.add(number.stripTrailingZeros())
              : constant instanceof String text
                  && text.matches("[A-Za-z0-9]*")
                  && seen.add(text.toLowerCase(Locale.ROOT));
      if (!isNew) {
        return false;
      }
    }
    return true;
  }
}
