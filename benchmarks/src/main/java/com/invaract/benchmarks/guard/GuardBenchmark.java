package com.invaract.benchmarks.guard;

import com.invaract.benchmarks.Sessions;
import com.invaract.benchmarks.Timing;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.SparkSession;

/** {@code dev/benchmark guard [ROWS [ROUNDS [VARIANTS]]]}. It works in the current directory. */
public final class GuardBenchmark {
  private static final long WARM_UP_ROWS = 500_000;

  /** Pairs of variants whose added times are compared. */
  private static final List<List<Variant>> RIVALS =
      List.of(
          List.of(Variant.APPEND_GUARDED, Variant.APPEND_DEEQU),
          List.of(Variant.APPEND_KEYS, Variant.APPEND_DEEQU_KEYS),
          List.of(Variant.QUERY_KEYS, Variant.QUERY_DEEQU_KEYS),
          List.of(Variant.DELTA_GUARDED, Variant.DELTA_CHECK));

  private GuardBenchmark() {}

  public static void main(String[] args) {
    long rows = args.length > 0 ? Long.parseLong(args[0]) : 20_000_000;
    int rounds = args.length > 1 ? Integer.parseInt(args[1]) : 4;
    Set<Variant> variants = chosen(args.length > 2 ? args[2] : "(append|query).*");
    Path inputs = Path.of("in").toAbsolutePath();
    SparkSession spark = Sessions.with(extensions -> {});
    generate(spark, variants, WARM_UP_ROWS, inputs.resolve("warm-up"));
    generate(spark, variants, rows, inputs.resolve("measured"));

    Map<Variant, Trial> trials = new EnumMap<>(Variant.class);
    for (Variant variant : variants) {
      trials.put(variant, new Trial(variant, inputs, inputs.resolveSibling(variant.name())));
    }
    for (int i = 0; i < 2; i++) {
      trials.values().forEach(trial -> trial.run(inputs.resolve("warm-up")));
    }

    Map<Variant, List<Timing>> runs = new EnumMap<>(Variant.class);
    List<Map.Entry<Variant, Trial>> order = new ArrayList<>(trials.entrySet());
    for (int round = 1; round <= rounds; round++) {
      for (Map.Entry<Variant, Trial> turn : order) {
        // Deequ takes longest, and what it adds stands clear of the noise.
        if (turn.getKey().usesDeequ() && round % 2 == 0) {
          continue;
        }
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

  /** The variants whose names match, and the unchecked ones that they are compared with. */
  private static Set<Variant> chosen(String regex) {
    Set<Variant> variants = EnumSet.noneOf(Variant.class);
    for (Variant variant : Variant.values()) {
      if (variant.name().toLowerCase(Locale.ROOT).matches(regex)) {
        variants.addAll(List.of(variant, variant.unchecked()));
      }
    }
    if (variants.isEmpty()) {
      throw new IllegalArgumentException(
          regex + " matches, in lower case, none of " + List.of(Variant.values()));
    }
    return variants;
  }

  private static void generate(SparkSession spark, Set<Variant> variants, long rows, Path to) {
    if (variants.contains(Variant.APPEND) || variants.contains(Variant.DELTA)) {
      Orders.generate(spark, rows, to.resolve("orders"));
    }
    if (variants.contains(Variant.QUERY)) {
      CityTotals.generate(spark, rows * 3 / 10, to);
    }
  }

  private static void report(Map<Variant, List<Timing>> runs) {
    runs.forEach((variant, timings) -> print(variant.label + ", seconds", Timing.median(timings)));
    System.out.println();
    for (Variant variant : runs.keySet()) {
      if (variant != variant.unchecked()) {
        print(
            variant.label + " / unchecked",
            median(runs, variant).over(median(runs, variant.unchecked())));
      }
    }
    System.out.println();
    for (List<Variant> pair : RIVALS) {
      if (runs.keySet().containsAll(pair)) {
        print(
            pair.get(0).label + ": added / by its rival",
            added(runs, pair.get(0)).over(added(runs, pair.get(1))));
      }
    }
  }

  private static Timing added(Map<Variant, List<Timing>> runs, Variant variant) {
    return median(runs, variant).minus(median(runs, variant.unchecked()));
  }

  private static Timing median(Map<Variant, List<Timing>> runs, Variant variant) {
    return Timing.median(runs.getOrDefault(variant, List.of()));
  }

  private static void print(String label, Timing timing) {
    System.out.printf(
        Locale.ROOT, "%-56s wall %7.2f   cpu %7.2f%n", label, timing.wall(), timing.cpu());
  }
}
