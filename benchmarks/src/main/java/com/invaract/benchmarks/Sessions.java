package com.invaract.benchmarks;

import io.delta.sql.DeltaSparkSessionExtension;
import java.util.function.Consumer;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import scala.runtime.BoxedUnit;

/** Sessions on one local context, so that variants can take turns in one JVM. */
public final class Sessions {
  private Sessions() {}

  /** A new session with Delta, and whatever {@code install} adds. */
  public static SparkSession with(Consumer<SparkSessionExtensions> install) {
    SparkSession.clearActiveSession();
    SparkSession.clearDefaultSession();
    return SparkSession.builder()
        .master("local[*]")
        .config("spark.ui.enabled", "false")
        .config("spark.ui.showConsoleProgress", "false")
        .config("spark.sql.shuffle.partitions", "2")
        .config("spark.databricks.delta.snapshotPartitions", "1")
        .config(
            "spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
        .withExtensions(
            extensions -> {
              new DeltaSparkSessionExtension().apply(extensions);
              install.accept(extensions);
              return BoxedUnit.UNIT;
            })
        .getOrCreate();
  }
}
