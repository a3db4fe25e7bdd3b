package com.invaract.sparkadapter.internal.guard;

import com.invaract.sparkadapter.internal.shim.PlanShim;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * The rows that break a check on keys. Only their count and a few examples reach the driver.
 *
 * @param examples empty when the keys may be sensitive
 */
record BadKeys(long rows, List<String> examples) {
  static final BadKeys NONE = new BadKeys(0, List.of());

  private static final int MOST_EXAMPLES = 5;

  /**
   * Each row past the first of its key.
   *
   * @param keys the key's columns, and then whether the row must count. Rows that need not are bad
   *     only together with one that must
   * @param most how many rows there are at most
   */
  static BadKeys duplicates(LogicalPlan keys, long most, boolean shown, CheckQueries queries) {
    LogicalPlan analyzed = queries.analyzed(keys);
    int width = analyzed.output().size() - 1;
    String columns = CheckQueries.each(width, "c#", ", ");
    String complete = " FROM t0 WHERE " + CheckQueries.each(width, "c# IS NOT NULL", " AND ");
    // Strings that are equal under a collation may have different hashes.
    if (!PlanShim.isCollated(analyzed.schema())
        && queries.run(
            CheckQueries.sql("SELECT xxhash64(" + columns + ")" + complete, analyzed),
            hashes -> KeyHashes.areDistinct(hashes.toRdd(), most))) {
      return NONE;
    }
    String repeated =
        "SELECT %s, least(count(1) - 1, count_if(c%s)) bad %s GROUP BY %s"
            .formatted(columns, width, complete, columns);
    return of(CheckQueries.sql(repeated, analyzed), width, shown, queries);
  }

  /** Each row whose key has no null, and is not among the known ones. */
  static BadKeys orphans(
      LogicalPlan keys, LogicalPlan known, int width, boolean shown, CheckQueries queries) {
    String missing =
        "SELECT t0.*, 1L bad FROM t0 LEFT ANTI JOIN t1 ON %s WHERE %s"
            .formatted(
                CheckQueries.each(width, "t0.c# = t1.c#", " AND "),
                CheckQueries.each(width, "t0.c# IS NOT NULL", " AND "));
    return of(CheckQueries.sql(missing, keys, known), width, shown, queries);
  }

  private static BadKeys of(LogicalPlan keys, int width, boolean shown, CheckQueries queries) {
    String text =
        shown
            ? "concat_ws(', ', %s)"
                .formatted(CheckQueries.each(width, "substr(CAST(c# AS STRING), 1, 100)", ", "))
            : "''";
    String totals =
        "SELECT sum(bad), min(text) FROM (SELECT bad, %s text FROM t0 WHERE bad > 0) GROUP BY pmod(hash(text), 64)";
    List<InternalRow> groups = queries.collect(CheckQueries.sql(totals.formatted(text), keys));
    return new BadKeys(
        groups.stream().mapToLong(group -> group.getLong(0)).sum(),
        groups.stream()
            .map(group -> group.getUTF8String(1).toString())
            .sorted()
            .limit(shown ? MOST_EXAMPLES : 0)
            .toList());
  }
}
