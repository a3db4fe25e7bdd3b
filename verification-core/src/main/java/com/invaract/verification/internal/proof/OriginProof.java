package com.invaract.verification.internal.proof;

import static java.util.Objects.requireNonNull;

import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Conjunct;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Slot;
import com.invaract.verification.spi.plan.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Follows values of a known origin, such as the key of a declared input, up to the written rows.
 */
final class OriginProof {
  private static final int MOST_TUPLES = 16;

  private final Prover prover;
  private final Function<Rel, List<ColumnTuple>> origins;
  private final Map<Rel, List<ColumnTuple>> tuples = new HashMap<>();

  private OriginProof(Prover prover, Function<Rel, List<ColumnTuple>> origins) {
    this.prover = prover;
    this.origins = origins;
  }

  /**
   * Whether these columns of each row, unless one is null, hold a tuple of that origin.
   *
   * @param origins the tuples that a node makes itself
   * @param losesOrigin the nodes above which nothing is known of their values
   */
  static boolean holds(
      Rel rows,
      List<Integer> columns,
      Prover prover,
      Function<Rel, List<ColumnTuple>> origins,
      Predicate<Rel> losesOrigin) {
    OriginProof proof = new OriginProof(prover, origins);
    for (Rel rel : Rel.inOrder(List.of(rows))) {
      proof.tuples.put(rel, losesOrigin.test(rel) ? List.of() : proof.prove(rel));
    }
    return proof.of(rows).stream()
        .anyMatch(
            tuple ->
                IntStream.range(0, columns.size())
                    .allMatch(i -> tuple.parts().get(i).get(columns.get(i))));
  }

  private List<ColumnTuple> of(Rel rel) {
    return requireNonNull(tuples.get(rel));
  }

  private List<ColumnTuple> prove(Rel rel) {
    return Stream.concat(origins.apply(rel).stream(), passedOn(rel))
        .distinct()
        .limit(MOST_TUPLES)
        .toList();
  }

  private Stream<ColumnTuple> passedOn(Rel rel) {
    Step step = rel.step();
    if (rel.inputs().isEmpty() || step instanceof Step.Opaque || step instanceof Step.Expand) {
      return Stream.empty();
    }
    int[] sources = IntStream.range(0, rel.width()).toArray();
    Stream<ColumnTuple> found = of(rel.input()).stream();
    JoinEqualities join = JoinEqualities.of(rel, prover);
    if (join != null) {
      Stream<ColumnTuple> right =
          of(join.right()).stream().map(t -> t.shifted(join.left().width()));
      found = Stream.concat(of(join.left()).stream(), right).map(join::widened);
    } else if (step instanceof Step.Project || step instanceof Step.Aggregate) {
      Arrays.setAll(
          sources, i -> ColumnCopies.sameValue(rel, new Slot(rel, i).definitions().get(0)));
    } else if (step instanceof Step.Union) {
      found = found.flatMap(tuple -> inEveryInput(rel, tuple).stream());
    } else if (step instanceof Step.Filter filter) {
      found = Stream.concat(found, inSubqueries(rel, filter.condition()));
    }
    return found.flatMap(tuple -> tuple.through(sources).stream());
  }

  /** The tuple, narrowed to the columns that hold it in each input of a union. */
  private Optional<ColumnTuple> inEveryInput(Rel union, ColumnTuple tuple) {
    List<BitSet> parts = tuple.parts().stream().map(part -> (BitSet) part.clone()).toList();
    for (Rel input : union.inputs().subList(1, union.inputs().size())) {
      if (of(input).isEmpty()) {
        return Optional.empty();
      }
      for (int i = 0; i < parts.size(); i++) {
        parts.get(i).and(of(input).get(0).parts().get(i));
      }
    }
    return Optional.of(new ColumnTuple(parts));
  }

  /** {@code c IN (SELECT ...)} is a semi join on one column. */
  private Stream<ColumnTuple> inSubqueries(Rel rel, Expr condition) {
    List<ColumnTuple> found = new ArrayList<>();
    for (Conjunct term : Conjunct.of(condition)) {
      if (term.holds()
          && term.test() instanceof Expr.Call test
          && test.is(CallProperty.REJECTS_NULL)
          && test.argument(1) instanceof Expr.Subquery subquery) {
        int column = ColumnCopies.sameValue(rel, test.argument(0));
        // Texts may be compared by a collation or by a database.
        if (column >= 0
            && NumberLine.isOrdered(rel.columns().get(column).type())
            && of(subquery.plan()).contains(ColumnTuple.of(List.of(0)))) {
          found.add(ColumnTuple.of(List.of(column)));
        }
      }
    }
    return found.stream();
  }
}
