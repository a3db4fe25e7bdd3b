package com.invaract.contract;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A condition on a dataset's rows that is not one field's own. Columns are top-level columns.
 * {@code toString} gives the form that findings and events show.
 */
public sealed interface DatasetCheck {
  Strictness strictness();

  Position position();

  /** The columns that the contract names for it. An expression has its own in its SQL. */
  default List<String> columns() {
    return List.of();
  }

  /**
   * No two rows share these values. A key with a null in it is ignored. Each row past the first of
   * its key is a bad row.
   */
  record Unique(List<String> columns, KeyScope scope, Strictness strictness, Position position)
      implements DatasetCheck {
    public Unique {
      columns = List.copyOf(columns);
    }

    @Override
    public String toString() {
      String within = scope == KeyScope.WRITE ? "; scope=write" : "";
      return "unique(" + String.join(", ", columns) + within + ")";
    }
  }

  /** The rows among which a key is unique. */
  enum KeyScope {
    /** All that the dataset holds after the write. */
    DATASET,
    /** Those of one write. */
    WRITE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A write has so many rows. A bound that is null is open. */
  record RowCount(@Nullable Long gte, @Nullable Long lte, Strictness strictness, Position position)
      implements DatasetCheck {
    /** A tolerance moves each bound outwards, by its rows or by its percentage of the bound. */
    public boolean admits(long rows) {
      Tolerance tolerance = strictness.tolerance();
      return (gte == null || gte - rows <= tolerance.limit(gte))
          && (lte == null || rows - lte <= tolerance.limit(lte));
    }

    @Override
    public String toString() {
      StringJoiner text = new StringJoiner(", ", "rowCount(", ")");
      if (gte != null) {
        text.add("gte=" + gte);
      }
      return (lte == null ? text : text.add("lte=" + lte)).toString();
    }
  }

  /** A condition in the engine's SQL is not false on any row. */
  record Expression(String sql, @Nullable String name, Strictness strictness, Position position)
      implements DatasetCheck {
    @Override
    public String toString() {
      return "expression(" + (name == null ? sql : name).strip().replaceAll("\\s+", " ") + ")";
    }
  }

  /** A write that has rows has a value in this column that is no older than {@code within}. */
  record Freshness(String column, Duration within, Strictness strictness, Position position)
      implements DatasetCheck {
    @Override
    public List<String> columns() {
      return List.of(column);
    }

    @Override
    public String toString() {
      return "freshness(" + column + " within " + withinText() + ")";
    }

    /** {@code within} as a contract spells it. */
    public String withinText() {
      if (within.toNanosPart() != 0) {
        return within.toString();
      }
      if (within.toSecondsPart() != 0) {
        return within.toSeconds() + "s";
      }
      if (within.toMinutesPart() != 0) {
        return within.toMinutes() + "m";
      }
      return within.toHoursPart() != 0 || within.toDays() == 1
          ? within.toHours() + "h"
          : within.toDays() + "d";
    }
  }

  /**
   * Each key without a null is in a declared input.
   *
   * @param inputColumns the input's name for each of {@code columns}
   */
  record References(
      List<String> columns,
      String input,
      List<String> inputColumns,
      Strictness strictness,
      Position position)
      implements DatasetCheck {
    public References {
      columns = List.copyOf(columns);
      inputColumns = List.copyOf(inputColumns);
    }

    @Override
    public String toString() {
      return "references(%s in %s(%s))"
          .formatted(String.join(", ", columns), input, String.join(", ", inputColumns));
    }
  }
}
