package com.invaract.sparkadapter.internal.guard;

import com.invaract.contract.Quarantine;
import com.invaract.contract.Tolerance;
import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.verification.Violation;
import com.invaract.verification.spi.Explanation;
import com.invaract.verification.spi.dataset.Locations;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.SparkException;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;

/**
 * The rows of one write that go to the quarantine.
 *
 * @param rows all of the write's rows. The last column names the checks that each breaks
 * @param writer the options of the job's own writer
 */
record Diversion(
    GuardPlan guard,
    KeptRows rows,
    List<RowChecks.Value> columns,
    Options writer,
    CheckQueries queries) {

  /**
   * Of rows whose last column is {@code _violations}, those that have none, without that column.
   */
  static LogicalPlan remaining(LogicalPlan rows) {
    List<Attribute> output = Scala.list(rows.output());
    Attribute violations = output.remove(output.size() - 1);
    return new Project(Scala.seq(output), new Filter(new IsNull(violations), rows));
  }

  /** A finding if more rows are bad than may be diverted. */
  Optional<Violation> overflow(long remaining) {
    long all = rows.store().count();
    long bad = all - remaining;
    Tolerance max = quarantine().max();
    boolean pastMax = max != null && bad > max.limit(all);
    if (!pastMax && (bad == 0 || remaining > 0)) {
      return Optional.empty();
    }
    String message =
        "%s of %s break a check, %s. They break: %s."
            .formatted(
                bad,
                Rejections.count(all),
                pastMax ? "and the quarantine's max is " + max : "so no row is left to write",
                String.join(", ", brokenChecks()));
    return Optional.of(
        new Rejections(guard)
            .violation(
                message,
                "Correct the input, and run the job again. Nothing was put into the quarantine.",
                quarantine().position())
            .withValues(pastMax ? "max " + max : "a row that is left", Rejections.count(bad)));
  }

  /** Appends the bad rows, and returns their number. */
  long commit(long remaining, LogicalPlan command) {
    long bad = rows.store().count() - remaining;
    if (bad > 0) {
      Attribute violations = rows.output().last();
      List<RowChecks.Value> all = new ArrayList<>(columns);
      // Rows that are replayed from a quarantine have the column already.
      all.removeIf(column -> guard.names().same(column.name(), Quarantine.VIOLATIONS_COLUMN));
      all.add(new RowChecks.Value(Quarantine.VIOLATIONS_COLUMN, violations));
      new QuarantineWriter(quarantine(), writer, queries)
          .append(new Filter(new IsNotNull(violations), rows), all, command);
    }
    return bad;
  }

  /** What the job gets when the write fails after so many rows were diverted. */
  static Exception failureAfter(Quarantine quarantine, long diverted, Exception cause) {
    String message =
        "The write failed after its quarantine had committed. %s got %s, and another run will append them again. The cause is attached."
            .formatted(Locations.shown(quarantine.location()), Rejections.count(diverted));
    return new SparkException(Explanation.oneLine(message), cause);
  }

  private List<String> brokenChecks() {
    String counts =
        "SELECT name, count(1) bad FROM (SELECT explode(c0) name FROM t0) GROUP BY name ORDER BY bad DESC, name LIMIT 10";
    return queries
        .collect(CheckQueries.sql(counts, CheckQueries.select(List.of(rows.output().last()), rows)))
        .stream()
        .map(row -> row.getUTF8String(0) + " in " + Rejections.count(row.getLong(1)))
        .toList();
  }

  private Quarantine quarantine() {
    return Objects.requireNonNull(guard.quarantine());
  }
}
