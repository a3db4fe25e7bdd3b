package com.invaract.verification.internal.proof;

import static java.util.Objects.requireNonNull;

import com.invaract.verification.internal.MatchedWrite;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Slot;
import com.invaract.verification.spi.plan.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Works out the keys and the row counts of each node of a plan. A key is a tuple that no two rows
 * share, leaving aside the rows in which a part is null.
 */
final class KeyProof {
  /** Joins multiply keys, so only the shortest are kept. */
  private static final int MOST_KEYS = 16;

  private final Prover prover;
  private final KeySources sources;
  private final Map<Rel, List<ColumnTuple>> keys = new HashMap<>();
  private final Map<Rel, RowCounts> counts = new HashMap<>();

  KeyProof(MatchedWrite matched, Rel root, Prover prover) {
    this.prover = prover;
    this.sources = new KeySources(matched);
    for (Rel rel : Rel.inOrder(List.of(root))) {
      counts.put(rel, RowCounts.ANY);
      keys.put(rel, List.of());
      if (!rel.isInexact()) {
        prove(rel);
      }
    }
  }

  RowCounts countsOf(Rel rel) {
    return requireNonNull(counts.get(rel));
  }

  boolean isUnique(Rel rel, BitSet columns) {
    return countsOf(rel).most() <= 1 || keysOf(rel).stream().anyMatch(key -> key.isWithin(columns));
  }

  private List<ColumnTuple> keysOf(Rel rel) {
    return requireNonNull(keys.get(rel));
  }

  private void prove(Rel rel) {
    counts.put(rel, RowCounts.of(rel, rel.inputs().stream().map(this::countsOf).toList()));
    JoinEqualities join = JoinEqualities.of(rel, prover);
    List<ColumnTuple> found = new ArrayList<>(join == null ? passedOn(rel) : joined(rel, join));
    found.addAll(sources.keysMadeBy(rel));
    if (rel.step() instanceof Step.Filter || rel.step() instanceof Step.Join) {
      found.replaceAll(key -> withoutConstants(rel, key));
    }
    if (found.removeIf(key -> key.parts().isEmpty())) {
      counts.put(rel, countsOf(rel).atMost(1));
    }
    keys.put(
        rel,
        found.stream()
            .distinct()
            .sorted(Comparator.comparingInt(key -> key.parts().size()))
            .limit(MOST_KEYS)
            .toList());
  }

  private List<ColumnTuple> passedOn(Rel rel) {
    Step step = rel.step();
    if (step instanceof Step.Project || step instanceof Step.Aggregate) {
      if (step instanceof Step.Project project && ColumnCopies.generates(project)) {
        return List.of();
      }
      int[] copied = new int[rel.width()];
      Arrays.setAll(copied, i -> ColumnCopies.oneToOne(rel, new Slot(rel, i).definitions().get(0)));
      return keysOf(rel.input()).stream().flatMap(key -> key.through(copied).stream()).toList();
    }
    boolean repeatsNoRow =
        step instanceof Step.Filter
            || step instanceof Step.Except
            || step instanceof Step.Intersect
            || (step instanceof Step.Subset subset && subset.selection() != Step.Selection.OTHER);
    return repeatsNoRow ? keysOf(rel.input()) : List.of();
  }

  private List<ColumnTuple> joined(Rel rel, JoinEqualities join) {
    List<ColumnTuple> left = keysOf(join.left());
    if (join.kind() == Step.JoinKind.SEMI || join.kind() == Step.JoinKind.ANTI) {
      return left;
    }
    List<ColumnTuple> right =
        keysOf(join.right()).stream().map(key -> key.shifted(join.left().width())).toList();
    List<ColumnTuple> found = new ArrayList<>();
    if (matchesOnce(join.right(), right, join)) {
      found.addAll(left);
      bound(rel, join, join.left(), Step.JoinKind.RIGHT);
    }
    if (matchesOnce(join.left(), left, join)) {
      found.addAll(right);
      bound(rel, join, join.right(), Step.JoinKind.LEFT);
    }
    left.forEach(first -> right.forEach(second -> found.add(first.plus(second))));
    return found.stream().map(join::widened).toList();
  }

  /** Whether each row of the other side matches at most one row of this side. */
  private boolean matchesOnce(Rel side, List<ColumnTuple> itsKeys, JoinEqualities join) {
    return countsOf(side).most() <= 1 || itsKeys.stream().anyMatch(join::fixes);
  }

  /** A side whose rows are not repeated bounds the join, unless the other side adds its own. */
  private void bound(Rel rel, JoinEqualities join, Rel side, Step.JoinKind keepingTheOther) {
    if (join.kind() != Step.JoinKind.FULL && join.kind() != keepingTheOther) {
      counts.put(rel, countsOf(rel).atMost(countsOf(side).most()));
    }
  }

  /** This is how {@code row_number() = 1} leaves the window's partition columns as a key. */
  private ColumnTuple withoutConstants(Rel rel, ColumnTuple key) {
    List<Value> values = prover.rowOf(rel).columns();
    return new ColumnTuple(
        key.parts().stream()
            .filter(part -> part.stream().noneMatch(i -> isConstant(values.get(i))))
            .toList());
  }

  private static boolean isConstant(Value value) {
    return !value.nullable()
        && (value.domain().only() != null
            || (NumberLine.isExact(value.type())
                && !value.domain().isEmpty()
                && value.interval().low().compareTo(value.interval().high()) == 0));
  }
}
