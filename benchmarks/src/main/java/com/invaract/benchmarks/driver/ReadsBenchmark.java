package com.invaract.benchmarks.driver;

import static org.apache.spark.sql.functions.col;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** {@code dev/benchmark reads [CALLS]}: what plans that write nothing cost. */
public final class ReadsBenchmark {
  private static final String CONTRACT =
      """
      id: reads
      version: 1.0.0
      outputs: [{name: out, location: out, schema: {fields: [{name: id, type: long, required: true}]}}]
      """;

  private ReadsBenchmark() {}

  public static void main(String[] args) {
    int calls = Driver.argument(args, 0, 1000);
    // Spark takes minutes to analyze a chain of a thousand.
    int steps = calls / 4;
    // Reading the CPU clock is a system call, which costs more than the rules spend on a read.
    Meter meter = new Meter(System::nanoTime);
    SparkSession spark =
        Driver.beside(Driver.session(extensions -> {}), meter, CONTRACT, Driver.STATIC);
    spark.sql("CREATE TABLE orders (id long) USING parquet");
    Runnable separate =
        () -> {
          for (int i = 0; i < calls; i++) {
            spark.table("orders").where(col("id").gt(i));
          }
        };
    separate.run();
    report(
        steps + " chained withColumn calls",
        meter.split(
            () -> {
              Dataset<Row> rows = spark.table("orders");
              for (int i = 0; i < steps; i++) {
                rows = rows.withColumn("c" + i, col("id").plus(i));
              }
            }));
    report(calls + " filtered reads of a table", meter.split(separate));
    spark.stop();
  }

  private static void report(String label, Meter.Split split) {
    Driver.print(
        "%-34s Spark %8.0f ms, Invaract %6.1f ms: %5.2f%%",
        label, split.sparkMillis(), split.ownMillis(), split.percent());
  }
}
