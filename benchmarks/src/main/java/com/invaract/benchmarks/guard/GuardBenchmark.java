package com.invaract.benchmarks.guard;

import com.invaract.benchmarks.Sessions;
import com.invaract.benchmarks.Timing;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.spark.sql.SparkSession;

/** {@code dev/benchmark guard [ROWS [ROUNDS]]}. It works in the current directory. */
public final class GuardBenchmark {
  private static final long WARM_UP_ROWS = 500_000;

  private GuardBenchmark() {}

  public static void main(String[] args) {
    long rows = args.length > 0 ? Long.parseLong(args[0]) : 20_000_000;
    int rounds = args.length > 1 ? Integer.parseInt(args[1]) : 3;
    Path inputs = Path.of("in").toAbsolutePath();
    SparkSession spark = Sessions.with(extensions -> {});
    Orders.generate(spark, WARM_UP_ROWS, inputs.resolve("warm-up"));
    Orders.generate(spark, rows, inputs.resolve("measured"));

    Map<Variant, Append> appends = new EnumMap<>(Variant.class);
    for (Variant variant : Variant.values()) {
      appends.put(variant, new Append(variant, inputs, inputs.resolveSibling(variant.name())));
    }
    appends.values().forEach(append -> append.run(inputs.resolve("warm-up")));

    Map<Variant, List<Timing>> runs = new EnumMap<>(Variant.class);
    List<Map.Entry<Variant, Append>> order = new ArrayList<>(appends.entrySet());
    for (int round = 1; round <= rounds; round++) {
      for (Map.Entry<Variant, Append> turn : order) {
        Timing timing = turn.getValue().run(inputs.resolve("measured"));
        runs.computeIfAbsent(turn.getKey(), variant -> new ArrayList<>()).add(timing);
        print("round " + round + ": " + turn.getKey().label, timing);
      }
      Collections.reverse(order);
    }
    spark.stop();
    System.out.printf(Locale.ROOT, "%n%,d rows, medians of %d rounds%n", rows, rounds);
    report(runs);
  }

  private static void report(Map<Variant, List<Timing>> runs) {
    Map<Variant, Timing> medians = new EnumMap<>(Variant.class);
    runs.forEach((variant, timings) -> medians.put(variant, Timing.median(timings)));
    medians.forEach((variant, median) -> print(variant.label + ", seconds", median));
    System.out.println();
    medians.forEach(
        (variant, median) -> {
          if (variant != variant.unchecked()) {
            print(
                variant.label + " / unchecked",
                median.over(Timing.median(of(runs, variant.unchecked()))));
          }
        });
    System.out.println();
    print(
        "added by the guard / by Deequ",
        added(runs, Variant.PARQUET_GUARDED).over(added(runs, Variant.PARQUET_DEEQU)));
    print(
        "added by the guard / by Delta's CHECK",
        added(runs, Variant.DELTA_GUARDED).over(added(runs, Variant.DELTA_CHECK)));
  }

  private static Timing added(Map<Variant, List<Timing>> runs, Variant variant) {
    return Timing.median(of(runs, variant)).minus(Timing.median(of(runs, variant.unchecked())));
  }

  private static List<Timing> of(Map<Variant, List<Timing>> runs, Variant variant) {
    return runs.getOrDefault(variant, List.of());
  }

  private static void print(String label, Timing timing) {
    System.out.printf(
        Locale.ROOT, "%-40s wall %7.2f   cpu %7.2f%n", label, timing.wall(), timing.cpu());
  }
}
