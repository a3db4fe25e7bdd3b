package com.invaract.benchmarks.driver;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Collections;
import java.util.concurrent.TimeoutException;
import org.apache.spark.sql.SparkSession;

/** {@code dev/benchmark events [WRITES]}: Invaract's own events against OpenLineage's listener. */
public final class EventsBenchmark {
  private static final String CONTRACT =
      """
      id: totals
      version: 1.0.0
      inputs:
        - {name: orders, location: orders, schema: {fields: [{name: id, type: long}, {name: customer, type: long}, {name: amount, type: double}]}}
        - {name: customers, location: customers, schema: {fields: [{name: customer, type: long}, {name: country, type: string}]}}
      outputs:
        - name: totals
          location: totals
          saveMode: overwrite
          schema: {fields: [{name: country, type: string}, {name: orders, type: long, required: true}, {name: total, type: double}]}
      """;
  private static final String INSERT =
      """
      INSERT OVERWRITE totals SELECT country, count(*) orders, sum(amount) total
      FROM orders JOIN customers USING (customer) WHERE amount > 0 GROUP BY country
      """;

  private EventsBenchmark() {}

  public static void main(String[] args) throws IOException, TimeoutException {
    int writes = Driver.argument(args, 0, 50);
    SparkSession plain = Driver.session(extensions -> {});
    plain.sql(
        "CREATE TABLE orders USING parquet AS SELECT id, id % 10 customer, id / 3 amount FROM range(100)");
    plain.sql(
        "CREATE TABLE customers USING parquet AS SELECT id customer, string(id % 3) country FROM range(10)");
    plain.sql("CREATE TABLE totals (country string, orders long, total double) USING parquet");
    Meter meter = new Meter();
    SparkSession spark =
        Driver.beside(
            plain, meter, CONTRACT, Driver.STRUCTURAL, Driver.fileSink(LineageListeners.OURS));
    LineageListeners listeners = LineageListeners.on(spark, meter);
    for (int round = 0; round < 3; round++) {
      listeners.measure(
          "writes %3d to %3d".formatted(round * writes + 1, (round + 1) * writes),
          Collections.nCopies(writes, INSERT));
    }
    spark.stop();
    Driver.print(
        "events: Invaract %d, OpenLineage %d",
        Files.readAllLines(LineageListeners.OURS).size(),
        Files.readAllLines(LineageListeners.THEIRS).size());
  }
}
