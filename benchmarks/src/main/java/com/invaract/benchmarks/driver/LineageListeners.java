package com.invaract.benchmarks.driver;

import io.openlineage.spark.agent.OpenLineageSparkListener;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeoutException;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.SparkSession;

/**
 * Has Invaract and OpenLineage's listener report the same writes, and adds up the CPU time of each.
 * Either has a listener queue to itself, so its threads can be told by their names.
 */
record LineageListeners(SparkSession spark, Meter meter) {
  static final Path OURS = Path.of("invaract.jsonl").toAbsolutePath();
  static final Path THEIRS = Path.of("openlineage.jsonl").toAbsolutePath();

  /** Adds OpenLineage's listener to a session that has Invaract. */
  static LineageListeners on(SparkSession spark, Meter meter) {
    SparkSession.setActiveSession(spark);
    SparkSession.setDefaultSession(spark);
    SparkConf conf =
        SparkEnv.get()
            .conf()
            .set("spark.openlineage.transport.type", "file")
            .set("spark.openlineage.transport.location", THEIRS.toString())
            .set("spark.openlineage.columnLineage.datasetLineageEnabled", "true");
    spark
        .sparkContext()
        .listenerBus()
        .addToQueue(new OpenLineageSparkListener(conf), "openlineage");
    return new LineageListeners(spark, meter);
  }

  /** Runs the writes, and prints what each tool spent on one. */
  void measure(String label, List<String> writes) throws TimeoutException {
    double background = -millisOfThreads("invaract");
    double invaract = 0;
    double openLineage = -millisOfThreads("openlineage");
    for (String write : writes) {
      invaract += meter.split(() -> spark.sql(write)).ownMillis();
    }
    spark.sparkContext().listenerBus().waitUntilEmpty(600_000);
    background += millisOfThreads("invaract");
    invaract += background;
    openLineage += millisOfThreads("openlineage");
    Driver.print(
        "%s: Invaract %6.2f ms (%.2f on its own threads), OpenLineage %6.2f ms a write: 1/%.1f",
        label,
        invaract / writes.size(),
        background / writes.size(),
        openLineage / writes.size(),
        openLineage / invaract);
  }

  private static double millisOfThreads(String name) {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().toLowerCase(Locale.ROOT).contains(name))
        .mapToDouble(
            thread -> ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId()) / 1e6)
        .sum();
  }
}
