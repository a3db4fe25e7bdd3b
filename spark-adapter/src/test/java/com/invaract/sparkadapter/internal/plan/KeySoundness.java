package com.invaract.sparkadapter.internal.plan;

import com.invaract.contract.Contract;
import com.invaract.contract.ContractParser;
import com.invaract.contract.DatasetCheck;
import com.invaract.sparkadapter.testing.TestSpark;
import com.invaract.verification.DataQuality;
import com.invaract.verification.DataQuality.Verdict;
import com.invaract.verification.VerificationOptions.Check;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Runs random plans, and holds the verdicts on dataset checks against the rows that Spark gives.
 * {@code dev/soundness} runs it at length.
 */
public final class KeySoundness {
  private static final List<String> COLUMNS = List.of("x", "y", "s");
  private static final Contract CONTRACT = contract();

  final List<String> wrong = new ArrayList<>();
  final Map<String, Integer> confirmed = new TreeMap<>();
  private final SparkSession spark = TestSpark.session().newSession();
  private final RandomPlans plans;
  private int ran;

  KeySoundness(long seed) {
    plans = new RandomPlans(new Random(seed));
    spark.conf().set("spark.sql.adaptive.enabled", false);
    spark.conf().set("spark.sql.shuffle.partitions", 1);
    spark.conf().set("spark.sql.leafNodeDefaultParallelism", 1);
    spark.conf().set("spark.sql.autoBroadcastJoinThreshold", -1);
    spark.conf().set("spark.sql.codegen.wholeStage", false);
    spark.conf().set("spark.sql.codegen.factoryMode", "NO_CODEGEN");
  }

  /** Takes a number of seconds and a seed. */
  public static void main(String[] arguments) {
    KeySoundness run = new KeySoundness(Long.parseLong(arguments[1]));
    long end = System.nanoTime() + Duration.ofSeconds(Long.parseLong(arguments[0])).toNanos();
    while (System.nanoTime() < end) {
      run.tryPlans(10);
    }
    System.out.println(
        run.ran + " plans; confirmed " + run.confirmed + "; wrong " + run.wrong.size());
    run.wrong.stream().limit(20).forEach(System.out::println);
    System.exit(run.wrong.isEmpty() ? 0 : 1);
  }

  void tryPlans(int count) {
    spark.sql(plans.table(false)).createOrReplaceTempView("a");
    spark.sql(plans.table(true)).createOrReplaceTempView("b");
    for (int i = 0; i < count; i++) {
      tryPlan(plans.query(1 + ran++ % 3));
    }
  }

  private void tryPlan(String query) {
    var frame = spark.sql(query);
    List<DataQuality> entries =
        Checked.check(
                CONTRACT,
                Checked.logic(frame.queryExecution().analyzed()),
                Check.RUNTIME_DATA_QUALITY)
            .dataQuality();
    List<Row> rows =
        frame
            .selectExpr(
                Stream.concat(COLUMNS.stream(), RandomPlans.CONDITIONS.stream())
                    .toArray(String[]::new))
            .collectAsList();
    for (int i = 0; i < entries.size(); i++) {
      DatasetCheck check = CONTRACT.outputs().get(0).checks().get(i);
      Verdict verdict = entries.get(i).verdict();
      // A condition that is false on every row is not broken by a write without rows.
      boolean isBroken =
          verdict == Verdict.VIOLATED
              && (!rows.isEmpty() || check instanceof DatasetCheck.RowCount);
      if (verdict != Verdict.GUARANTEED && !isBroken) {
        continue;
      }
      if (holds(check, rows) == isBroken) {
        wrong.add(check + " is not " + verdict + ": " + query + " gives " + rows);
      } else {
        confirmed.merge(check.getClass().getSimpleName() + " " + verdict, 1, Integer::sum);
      }
    }
  }

  private static boolean holds(DatasetCheck check, List<Row> rows) {
    if (check instanceof DatasetCheck.RowCount count) {
      return count.admits(rows.size());
    }
    if (check instanceof DatasetCheck.Expression expression) {
      int column = COLUMNS.size() + RandomPlans.CONDITIONS.indexOf(expression.sql());
      return rows.stream().allMatch(row -> row.isNullAt(column) || row.getBoolean(column));
    }
    List<List<Object>> keys =
        rows.stream()
            .map(
                row ->
                    check.columns().stream().map(name -> row.get(COLUMNS.indexOf(name))).toList())
            .filter(key -> !key.contains(null))
            .toList();
    return check instanceof DatasetCheck.Unique
        ? Set.copyOf(keys).size() == keys.size()
        : List.of(List.of(1), List.of(2), List.of(3)).containsAll(keys);
  }

  private static Contract contract() {
    List<String> checks = new ArrayList<>();
    Stream.of("x", "y", "s", "x, y", "x, s", "x, y, s")
        .forEach(key -> checks.add("{type: unique, scope: write, columns: [" + key + "]}"));
    Stream.of("gte: 1", "gte: 3", "lte: 1", "lte: 3")
        .forEach(bound -> checks.add("{type: rowCount, " + bound + "}"));
    Stream.of("x", "y")
        .forEach(
            key ->
                checks.add("{type: references, input: b, inputColumns: x, columns: " + key + "}"));
    RandomPlans.CONDITIONS.forEach(sql -> checks.add("{type: expression, sql: \"" + sql + "\"}"));
    return ContractParser.parse(
        """
        id: random
        version: 1.0.0
        inputs: [{name: b, location: b, checks: [{type: unique, columns: x}]}]
        outputs: [{name: out, location: out, checks: %s}]
        """
            .formatted(checks),
        "contract.yaml");
  }
}
