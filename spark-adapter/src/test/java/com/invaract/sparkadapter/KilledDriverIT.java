package com.invaract.sparkadapter;

import static com.invaract.sparkadapter.testing.Contracts.output;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.testing.Contracts;
import com.invaract.sparkadapter.testing.Jvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.streaming.WriteToStream;
import org.apache.spark.sql.execution.command.CreateDataSourceTableAsSelectCommand;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.runtime.BoxedUnit;

/** A driver that dies after Spark's preparations, and before the write starts. */
class KilledDriverIT {
  private static final int KILLED = 137;

  @Test
  void losesNoRows(@TempDir Path folder) throws Exception {
    Files.writeString(
        folder.resolve("contract.yaml"),
        Contracts.of(output("t", "default.t", "id long"), output("sink", "sink", "id long")));
    List<String> classpath = List.of(System.getProperty("java.class.path"));

    try (Jvm driver = Jvm.start(folder, classpath, List.of(Driver.class.getName()))) {
      assertThat(driver.status()).as(driver.output()).isEqualTo(KILLED);
    }
    for (String dataset : List.of("spark-warehouse/t", "sink")) {
      try (Stream<Path> files = Files.list(folder.resolve(dataset))) {
        assertThat(files.filter(file -> file.toString().endsWith(".csv")))
            .singleElement()
            .satisfies(file -> assertThat(file).hasContent("7"));
      }
    }
  }

  /** Halts when an overwrite has passed its check, while a stream's start is still open. */
  public static final class Driver {
    public static void main(String[] args) throws Exception {
      SparkSession spark =
          SparkSession.builder()
              .master("local[1]")
              .config("spark.ui.enabled", "false")
              .config("spark.invaract.contract", "contract.yaml")
              .withExtensions(Driver::install)
              .getOrCreate();
      spark.range(7, 8).write().format("csv").saveAsTable("t");
      spark.range(7, 8).write().csv("sink");
      spark
          .readStream()
          .format("rate")
          .load()
          .selectExpr("value id")
          .writeStream()
          .format("csv")
          .option("checkpointLocation", "offsets")
          .start("sink");
    }

    private static BoxedUnit install(SparkSessionExtensions extensions) {
      new InvaractSparkSessionExtension().apply(extensions);
      extensions.injectCheckRule(
          spark ->
              plan -> {
                if (plan instanceof WriteToStream) {
                  CompletableFuture.runAsync(
                          () -> spark.range(1).write().mode("overwrite").saveAsTable("t"))
                      .join();
                } else if (plan instanceof CreateDataSourceTableAsSelectCommand create
                    && create.mode() == org.apache.spark.sql.SaveMode.Overwrite) {
                  Runtime.getRuntime().halt(KILLED);
                }
                return BoxedUnit.UNIT;
              });
      return BoxedUnit.UNIT;
    }
  }
}
