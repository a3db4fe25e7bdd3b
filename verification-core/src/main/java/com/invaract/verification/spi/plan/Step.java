package com.invaract.verification.spi.plan;

import com.invaract.verification.spi.dataset.Read;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What a node of a plan does with the rows of its inputs. */
public sealed interface Step {

  /** Every expression that the step evaluates. */
  default List<Expr> expressions() {
    return List.of();
  }

  /** Reads stored data: one read for each path or topic. */
  record Scan(List<Read> reads) implements Step {
    public Scan {
      reads = List.copyOf(reads);
    }
  }

  /** The rows that the write's own target already holds. */
  record Existing() implements Step {}

  /** One row of no columns. */
  record OneRow() implements Step {}

  /** Makes its rows in a way that can't be seen, from its inputs or from anything else. */
  record Opaque(String kind) implements Step {}

  /** Computes each column. A window function or a generator is a call among the values. */
  record Project(List<Expr> values) implements Step {
    public Project {
      values = List.copyOf(values);
    }

    @Override
    public List<Expr> expressions() {
      return values;
    }
  }

  /** Turns each row into several, as a rollup, an unpivot or a list of inline rows does. */
  record Expand(List<List<Expr>> rows) implements Step {
    public Expand {
      rows = List.copyOf(rows);
    }

    @Override
    public List<Expr> expressions() {
      List<Expr> all = new ArrayList<>();
      rows.forEach(all::addAll);
      return all;
    }
  }

  /** Keeps the rows for which the condition is true. */
  record Filter(Expr condition) implements Step {
    @Override
    public List<Expr> expressions() {
      return List.of(condition);
    }
  }

  /**
   * Drops, repeats or orders rows by other means than a condition.
   *
   * @param name the adapter's name for the step. Fingerprints hold it, so it must never change
   * @param keys the values that decide which rows are kept, or their order
   */
  record Subset(String name, Selection selection, List<Expr> keys) implements Step {
    public Subset {
      keys = List.copyOf(keys);
    }

    @Override
    public List<Expr> expressions() {
      return keys;
    }
  }

  /**
   * Pairs the rows of two inputs.
   *
   * @param correlated whether the right input is computed from each row of the left
   */
  record Join(JoinKind kind, Expr condition, boolean correlated) implements Step {
    @Override
    public List<Expr> expressions() {
      return List.of(condition);
    }
  }

  /** Gives one row for each group, or exactly one when there are no keys. */
  record Aggregate(List<Expr> keys, List<Expr> values) implements Step {
    public Aggregate {
      keys = List.copyOf(keys);
      values = List.copyOf(values);
    }

    @Override
    public List<Expr> expressions() {
      List<Expr> all = new ArrayList<>(keys);
      all.addAll(values);
      return all;
    }
  }

  /** The rows of all inputs; none when there is no input. */
  record Union() implements Step {}

  /**
   * The rows of the first input that the second has too.
   *
   * @param collated the columns in which texts that differ can count as equal
   */
  record Intersect(boolean keepsDuplicates, Set<Integer> collated) implements Step {
    public Intersect {
      collated = Set.copyOf(collated);
    }
  }

  /** The rows of the first input that the second lacks. */
  record Except(boolean keepsDuplicates) implements Step {}

  /** Which rows a {@link Subset} keeps. */
  enum Selection {
    /** The first so many. */
    LEADING_ROWS,
    /** One for each value of the keys. */
    ONE_PER_KEY,
    /** Each row once, as a sort does. */
    ALL_ROWS,
    /** Any of them, and none twice. */
    SOME_ROWS,
    OTHER
  }

  /** {@code SEMI} and {@code ANTI} give the left columns alone. */
  enum JoinKind {
    INNER,
    CROSS,
    LEFT,
    RIGHT,
    FULL,
    SEMI,
    ANTI
  }
}
