package com.invaract.benchmarks.driver;

import io.openlineage.spark.agent.OpenLineageSparkListener;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.TimeoutException;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.SparkSession;

/**
 * {@code dev/benchmark events [WRITES]}: Invaract and OpenLineage report the same writes to a file
 * each. Either has a listener queue to itself, so its threads can be told by their names.
 */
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
    Path ours = Path.of("invaract.jsonl").toAbsolutePath();
    Path theirs = Path.of("openlineage.jsonl").toAbsolutePath();
    SparkSession plain = Driver.session(extensions -> {});
    plain.sql(
        "CREATE TABLE orders USING parquet AS SELECT id, id % 10 customer, id / 3 amount FROM range(100)");
    plain.sql(
        "CREATE TABLE customers USING parquet AS SELECT id customer, string(id % 3) country FROM range(10)");
    plain.sql("CREATE TABLE totals (country string, orders long, total double) USING parquet");
    Meter meter = new Meter();
    SparkSession spark =
        Driver.beside(plain, meter, CONTRACT, Driver.STRUCTURAL, Driver.fileSink(ours));
    SparkSession.setActiveSession(spark);
    SparkSession.setDefaultSession(spark);
    SparkConf conf =
        SparkEnv.get()
            .conf()
            .set("spark.openlineage.transport.type", "file")
            .set("spark.openlineage.transport.location", theirs.toString());
    spark
        .sparkContext()
        .listenerBus()
        .addToQueue(new OpenLineageSparkListener(conf), "openlineage");

    for (int round = 0; round < 3; round++) {
      double listening = -millisOfThreads("invaract");
      double invaract = 0;
      double openLineage = -millisOfThreads("openlineage");
      for (int i = 0; i < writes; i++) {
        invaract += meter.split(() -> spark.sql(INSERT)).ownMillis();
      }
      spark.sparkContext().listenerBus().waitUntilEmpty(600_000);
      listening += millisOfThreads("invaract");
      invaract += listening;
      openLineage += millisOfThreads("openlineage");
      Driver.print(
          "writes %3d to %3d: Invaract %6.2f ms (%.2f in its listener), OpenLineage %6.2f ms a write: 1/%.1f",
          round * writes + 1,
          (round + 1) * writes,
          invaract / writes,
          listening / writes,
          openLineage / writes,
          openLineage / invaract);
    }
    spark.stop();
    Driver.print(
        "events: Invaract %d, OpenLineage %d",
        Files.readAllLines(ours).size(), Files.readAllLines(theirs).size());
  }

  private static double millisOfThreads(String name) {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().toLowerCase(Locale.ROOT).contains(name))
        .mapToDouble(
            thread -> ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId()) / 1e6)
        .sum();
  }
}
