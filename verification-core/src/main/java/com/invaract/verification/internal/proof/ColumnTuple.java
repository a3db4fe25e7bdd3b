package com.invaract.verification.internal.proof;

import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.verification.spi.plan.Rel;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Some values of each row, such as those of a key, followed up through a plan.
 *
 * @param parts for each value, the columns that hold it wherever they are not null
 */
record ColumnTuple(List<BitSet> parts) {
  static ColumnTuple of(List<Integer> columns) {
    List<BitSet> parts = new ArrayList<>();
    for (int column : columns) {
      BitSet part = new BitSet();
      part.set(column);
      parts.add(part);
    }
    return new ColumnTuple(parts);
  }

  /** The columns of a leaf that have these names; empty if it lacks one. */
  static Optional<ColumnTuple> named(Rel leaf, List<String> columns, CaseSensitivity names) {
    List<Integer> found = columns.stream().map(name -> indexOf(leaf, name, names)).toList();
    return found.contains(-1) ? Optional.empty() : Optional.of(of(found));
  }

  static int indexOf(Rel rel, String column, CaseSensitivity names) {
    return IntStream.range(0, rel.width())
        .filter(i -> names.same(rel.columns().get(i).name(), column))
        .findFirst()
        .orElse(-1);
  }

  /**
   * The tuple above a step that computes columns; empty if the step drops a part.
   *
   * @param sources for each column of the step, the one that it passes on, or -1
   */
  Optional<ColumnTuple> through(int[] sources) {
    List<BitSet> moved = new ArrayList<>();
    for (BitSet part : parts) {
      BitSet columns = new BitSet();
      for (int i = 0; i < sources.length; i++) {
        columns.set(i, sources[i] >= 0 && part.get(sources[i]));
      }
      if (columns.isEmpty()) {
        return Optional.empty();
      }
      moved.add(columns);
    }
    return Optional.of(new ColumnTuple(moved));
  }

  /** The same tuple of a join's right input, among the columns of both inputs. */
  ColumnTuple shifted(int by) {
    List<BitSet> moved = new ArrayList<>();
    for (BitSet part : parts) {
      BitSet columns = new BitSet();
      part.stream().forEach(i -> columns.set(i + by));
      moved.add(columns);
    }
    return new ColumnTuple(moved);
  }

  /** Adds the column {@code copy} to each part that has {@code original}. */
  ColumnTuple withCopy(int original, int copy) {
    List<BitSet> wider = new ArrayList<>();
    for (BitSet part : parts) {
      BitSet columns = (BitSet) part.clone();
      columns.set(copy, part.get(copy) || part.get(original));
      wider.add(columns);
    }
    return new ColumnTuple(wider);
  }

  ColumnTuple plus(ColumnTuple other) {
    return new ColumnTuple(Stream.concat(parts.stream(), other.parts.stream()).toList());
  }

  /** Whether these columns hold every part. */
  boolean isWithin(BitSet columns) {
    return parts.stream().allMatch(columns::intersects);
  }
}
