package com.invaract.benchmarks.driver;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * {@code dev/benchmark growth [ROUNDS]}: the check of each {@link Shape}, at 1 and 10 times its
 * size.
 */
public final class GrowthBenchmark {
  /** Spark's parser and analyzer recurse, and need it for the deepest plan. */
  private static final long STACK_BYTES = 256L << 20;

  private GrowthBenchmark() {}

  public static void main(String[] args) throws InterruptedException, ExecutionException {
    SparkSession plain = Driver.session(extensions -> {});
    FutureTask<Boolean> all =
        new FutureTask<>(
            () -> {
              for (Shape shape : Shape.values()) {
                measure(plain, shape, Driver.argument(args, 0, 15));
              }
              return true;
            });
    new Thread(null, all, "growth", STACK_BYTES).start();
    try {
      all.get();
    } finally {
      plain.stop();
    }
  }

  private static void measure(SparkSession plain, Shape shape, int rounds) throws IOException {
    Meter meter = new Meter();
    List<Runnable> checks =
        List.of(
            check(plain, meter, shape, shape.size), check(plain, meter, shape, 10 * shape.size));
    List<double[]> runs = new ArrayList<>();
    for (int round = -rounds; round < rounds; round++) {
      double[] millis =
          checks.stream().mapToDouble(check -> meter.split(check).ownMillis()).toArray();
      if (round >= 0) {
        runs.add(millis);
      }
    }
    Driver.print(
        "%,6d %-26s %7.2f ms; ten times as many %8.2f ms: %5.1f times",
        shape.size,
        shape.label,
        Driver.median(runs, run -> run[0]),
        Driver.median(runs, run -> run[1]),
        Driver.median(runs, run -> run[1] / run[0]));
  }

  /** Analyzes the insert once; what it returns checks that plan again. */
  private static Runnable check(SparkSession plain, Meter meter, Shape shape, int n)
      throws IOException {
    String table = shape.name() + n;
    plain.sql("CREATE TABLE %s (%s) USING parquet".formatted(table, shape.schema(n).toDDL()));
    SparkSession spark = Driver.beside(plain, meter, shape.contract(n, table), Driver.STATIC);
    spark.conf().set("spark.sql.sources.parallelPartitionDiscovery.threshold", Integer.MAX_VALUE);
    spark.conf().set("spark.sql.analyzer.maxIterations", Integer.MAX_VALUE);
    spark
        .read()
        .schema(shape.schema(n).add("secret", "string"))
        .parquet(shape.paths(n))
        .createOrReplaceTempView("source");
    LogicalPlan plan =
        Driver.analyze(spark, Driver.parse(spark, "INSERT INTO " + table + " " + shape.query(n)));
    return () -> spark.sessionState().analyzer().extendedCheckRules().last().apply(plan);
  }
}
