package com.invaract.benchmarks.driver;

import com.invaract.sparkadapter.InvaractSparkSessionExtension;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/** {@code dev/benchmark start [RUNS]}: a session's start and first write, each in a new JVM. */
public final class StartBenchmark {
  private static final String ONCE = "once";
  private static final String CONTRACT =
      """
      id: orders
      version: 1.0.0
      outputs:
        - name: orders
          location: out
          format: parquet
          saveMode: overwrite
          schema:
            fields:
              - {name: id, type: long, required: true}
              - {name: label, type: string, required: true}
      """;

  private StartBenchmark() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    if (List.of(args).equals(List.of(ONCE))) {
      once();
      return;
    }
    Files.writeString(Path.of("contract.yaml"), CONTRACT);
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(
        List.of(
            "-cp",
            System.getProperty("java.class.path"),
            "-Dspark.invaract.contract=contract.yaml",
            StartBenchmark.class.getName(),
            ONCE));
    for (int run = 0; run < Driver.argument(args, 0, 3); run++) {
      if (new ProcessBuilder(command).inheritIO().start().waitFor() != 0) {
        throw new IllegalStateException("the job failed");
      }
    }
  }

  private static void once() {
    Meter meter = new Meter();
    long start = System.nanoTime();
    Meter.Split split =
        meter.split(
            () ->
                Driver.session(
                        extensions ->
                            meter.install(
                                extensions, own -> new InvaractSparkSessionExtension().apply(own)))
                    .range(10)
                    .selectExpr("id", "concat('order ', id) label")
                    .write()
                    .mode("overwrite")
                    .parquet("out"));
    double elapsed = (System.nanoTime() - start) / 1e6;
    SparkSession.active().stop();
    Driver.print(
        "Invaract %4.0f ms: %4.1f%% of the rest of the elapsed %5.0f ms, %4.1f%% of Spark's CPU time on that thread",
        split.ownMillis(),
        100 * split.ownMillis() / (elapsed - split.ownMillis()),
        elapsed,
        split.percent());
  }
}
