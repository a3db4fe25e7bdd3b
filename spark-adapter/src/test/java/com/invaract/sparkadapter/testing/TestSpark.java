package com.invaract.sparkadapter.testing;

import com.invaract.verification.notification.testing.Checkout;
import io.delta.sql.DeltaSparkSessionExtension;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;

/** The one Spark session that the tests of a JVM share, with Hive, Delta and Iceberg. */
public final class TestSpark {
  private static SparkSession session;
  private static Path root;

  private TestSpark() {}

  /** The folder that holds the warehouses and the metastore. */
  public static synchronized Path root() {
    if (root == null) {
      try {
        Path target = Files.createDirectories(Path.of("target", "spark").toAbsolutePath());
        root = Checkout.newFolder(target, "run");
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      System.setProperty("derby.system.home", root.toString());
      System.setProperty("derby.system.durability", "test");
    }
    return root;
  }

  public static synchronized SparkSession session() {
    if (session == null || session.sparkContext().isStopped()) {
      session = builder().getOrCreate();
    }
    return session;
  }

  /** Another session on the same context and metastore, with Delta's extension and these. */
  public static SparkSession sessionWith(Consumer<SparkSessionExtensions> install) {
    SparkSessionExtensions extensions = new SparkSessionExtensions();
    if (Technology.DELTA.isInstalled()) {
      new DeltaSparkSessionExtension().apply(extensions);
    }
    install.accept(extensions);
    return Sessions.beside(session(), extensions);
  }

  private static SparkSession.Builder builder() {
    SparkSession.Builder builder = SparkSession.builder();
    // Spark only warns of an extension that it doesn't find.
    if (Technology.DELTA.isInstalled()) {
      builder.config(
          "spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog");
    }
    return builder
        .master("local[2]")
        .enableHiveSupport()
        .config("spark.ui.enabled", "false")
        .config("spark.sql.shuffle.partitions", "1")
        .config("spark.sql.warehouse.dir", root() + "/warehouse")
        .config(
            "spark.hadoop.javax.jdo.option.ConnectionURL",
            "jdbc:derby:memory:metastore;create=true")
        .config("spark.hadoop.hive.exec.dynamic.partition.mode", "nonstrict")
        .config("spark.hadoop.hive.exec.scratchdir", root() + "/hive-scratch")
        .config(
            "spark.sql.extensions",
            "io.delta.sql.DeltaSparkSessionExtension,org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions")
        .config("spark.databricks.delta.snapshotPartitions", "1")
        .config("spark.sql.sources.parallelPartitionDiscovery.parallelism", "2")
        .config("spark.sql.catalog.ice", "org.apache.iceberg.spark.SparkCatalog")
        .config("spark.sql.catalog.ice.type", "hadoop")
        .config("spark.sql.catalog.ice.cache-enabled", "false")
        .config("spark.sql.catalog.ice.warehouse", root() + "/iceberg");
  }
}
