package com.invaract.benchmarks.driver;

import static org.apache.spark.sql.functions.col;

import com.invaract.contract.Contract;
import com.invaract.contract.ContractParser;
import com.invaract.sparkadapter.ContractEnforcementRule;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * {@code dev/benchmark retention [WRITES]}: the heap and the threads after many plans, writes and
 * child sessions. It measures the whole heap, so what Spark retains counts against Invaract.
 */
public final class RetentionBenchmark {
  private static final String DATABASE = "jdbc:h2:mem:sales;DB_CLOSE_DELAY=-1";
  private static final String CONTRACT =
      """
      id: retention
      version: 1.0.0
      outputs:
        - {name: files, location: out, schema: {fields: [{name: id, type: long, required: true}]}}
        - {name: table, location: 'jdbc:h2:mem:sales/ids', schema: {fields: [{name: id, type: long, required: true}]}}
      """;

  private RetentionBenchmark() {}

  public static void main(String[] args)
      throws IOException, InterruptedException, TimeoutException {
    int writes = Driver.argument(args, 0, 10_000);
    // Spark keeps this many of each for its UI, also when that is off.
    for (String kept :
        List.of("ui.retainedJobs", "ui.retainedStages", "sql.ui.retainedExecutions")) {
      System.setProperty("spark." + kept, "10");
    }
    Path events = Path.of("events.jsonl").toAbsolutePath();
    Contract contract = ContractParser.parse(CONTRACT, "contract.yaml");
    SparkSession spark =
        Driver.session(
            extensions ->
                ContractEnforcementRule.install(
                    extensions, contract, Driver.STATIC, Driver.fileSink(events)));

    work(spark, 100);
    double before = settledMegabytes(spark);
    Map<String, Long> threads = threads();
    List<WeakReference<SparkSession>> children = work(spark, writes);
    double after = settledMegabytes(spark);

    Driver.print("%,d plans, %,d writes, %,d child sessions", 10 * writes, writes, children.size());
    Driver.print("heap: %.1f MB, then %.1f MB: %+.1f MB", before, after, after - before);
    Driver.print(
        "child sessions still held: %d",
        children.stream().filter(child -> child.get() != null).count());
    Map<String, Long> now = threads();
    now.entrySet().removeIf(kind -> kind.getValue() <= threads.getOrDefault(kind.getKey(), 0L));
    Driver.print("kinds of thread of which there are more: %s", now);
    spark.stop();
    try (Stream<String> lines = Files.lines(events)) {
      Driver.print("events: %,d", lines.count());
    }
  }

  /** Each tenth write is a child session's, and each hundredth goes from a checkpoint to files. */
  private static List<WeakReference<SparkSession>> work(SparkSession spark, int writes) {
    List<WeakReference<SparkSession>> children = new ArrayList<>();
    Dataset<Row> ids = spark.range(1).toDF();
    for (int i = 0; i < writes; i++) {
      for (int plan = 0; plan < 10; plan++) {
        ids.where(col("id").gt(plan));
      }
      Dataset<Row> rows = ids;
      if (i % 10 == 0) {
        SparkSession child = spark.newSession();
        children.add(new WeakReference<>(child));
        rows = child.range(1).toDF();
      }
      if (i % 100 == 1) {
        rows.localCheckpoint().write().mode("overwrite").parquet("out");
      } else {
        rows.write().mode("append").jdbc(DATABASE, "ids", new Properties());
      }
    }
    return children;
  }

  /** Spark's cleaner lets go of what a collection has shown to be unused, so one is not enough. */
  private static double settledMegabytes(SparkSession spark)
      throws InterruptedException, TimeoutException {
    for (int i = 0; i < 4; i++) {
      spark.sparkContext().listenerBus().waitUntilEmpty(600_000);
      Thread.sleep(500);
      System.gc();
    }
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getType() == MemoryType.HEAP)
        .mapToDouble(pool -> pool.getCollectionUsage().getUsed() / 1e6)
        .sum();
  }

  private static Map<String, Long> threads() {
    return Thread.getAllStackTraces().keySet().stream()
        .collect(
            Collectors.groupingBy(
                thread -> thread.getName().replaceAll("\\d+", "N"),
                TreeMap::new,
                Collectors.counting()));
  }
}
