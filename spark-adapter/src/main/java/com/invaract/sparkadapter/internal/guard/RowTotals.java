package com.invaract.sparkadapter.internal.guard;

import com.invaract.sparkadapter.internal.Lazy;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.jspecify.annotations.Nullable;

/** Counts and maxima over a statement's rows. One query finds them all, when the first is read. */
final class RowTotals {
  private final WrittenRows rows;
  private final List<Expression> values = new ArrayList<>();
  private final List<String> aggregates = new ArrayList<>(List.of("count(1)"));
  private final Supplier<InternalRow> result;
  private final Total written;

  /** One aggregate, whose result Spark holds as a {@code long}. */
  final class Total {
    private final int ordinal = aggregates.size();

    @Nullable Long get() {
      return result.get().isNullAt(ordinal) ? null : result.get().getLong(ordinal);
    }

    long orZero() {
      return Objects.requireNonNullElse(get(), 0L);
    }
  }

  RowTotals(WrittenRows rows, CheckQueries queries) {
    this.rows = rows;
    this.result =
        new Lazy<>(
            () ->
                queries
                    .collect(
                        CheckQueries.sql(
                            "SELECT " + String.join(", ", aggregates) + " FROM t0",
                            CheckQueries.select(values, rows.plan())))
                    .get(0));
    this.written = add("count", CatalystExpressions.TRUE, List.of());
  }

  /** Aggregates a value over the rows that get a new value in one of these columns. */
  Total add(String function, Expression value, List<String> columns) {
    Total total = new Total();
    Expression none = Literal.create(null, value.dataType());
    aggregates.add(function + "(c" + values.size() + ")");
    values.add(
        rows.assigns().apply(columns).<Expression>map(is -> new If(is, value, none)).orElse(none));
    return total;
  }

  long written() {
    return rows.count().orElseGet(written::orZero);
  }

  /** With the rows that a MERGE or UPDATE leaves as they are. */
  long all() {
    return rows.count().orElseGet(() -> result.get().getLong(0));
  }
}
