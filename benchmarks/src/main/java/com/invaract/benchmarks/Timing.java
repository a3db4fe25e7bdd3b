package com.invaract.benchmarks;

import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * Seconds that something took.
 *
 * @param cpu of all the JVM's threads; other load on the machine disturbs it less than {@code wall}
 */
public record Timing(double wall, double cpu) {
  public static Timing of(Runnable work) {
    long cpu = cpuNanos();
    long wall = System.nanoTime();
    work.run();
    return new Timing((System.nanoTime() - wall) / 1e9, (cpuNanos() - cpu) / 1e9);
  }

  public static Timing median(List<Timing> runs) {
    return new Timing(median(runs, Timing::wall), median(runs, Timing::cpu));
  }

  public Timing minus(Timing other) {
    return new Timing(wall - other.wall, cpu - other.cpu);
  }

  public Timing over(Timing other) {
    return new Timing(wall / other.wall, cpu / other.cpu);
  }

  private static double median(List<Timing> runs, ToDoubleFunction<Timing> figure) {
    double[] sorted = runs.stream().mapToDouble(figure).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  private static long cpuNanos() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
  }
}
