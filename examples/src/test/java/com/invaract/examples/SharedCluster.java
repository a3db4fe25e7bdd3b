package com.invaract.examples;

import com.invaract.enforcement.spi.RunSetup;
import com.invaract.sparkadapter.internal.connector.InstalledConnectors;
import com.invaract.sparkadapter.internal.hooks.RuleInstaller;
import com.invaract.sparkadapter.internal.run.Application;
import com.invaract.sparkadapter.internal.run.SparkEngine;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.spark.sql.SparkSession;
import scala.runtime.BoxedUnit;

/**
 * One Spark context with Hive and Delta, on which applications run in turn. Invaract's plugin would
 * need a context for each, so they are started here as it starts them.
 */
final class SharedCluster implements AutoCloseable {
  private final SparkSession first;
  private volatile Application current;

  SharedCluster(Path folder) {
    System.setProperty("derby.system.home", folder.toString());
    first =
        SparkSession.builder()
            .master("local[2]")
            .enableHiveSupport()
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.log.level", "ERROR")
            .config("spark.ui.enabled", "false")
            .config("spark.sql.warehouse.dir", folder + "/warehouse")
            .config("spark.hadoop.hive.exec.scratchdir", folder + "/hive")
            .config(
                "spark.hadoop.javax.jdo.option.ConnectionURL",
                "jdbc:derby:memory:metastore;create=true")
            .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
            .config(
                "spark.sql.catalog.spark_catalog",
                "org.apache.spark.sql.delta.catalog.DeltaCatalog")
            // The tables hold a few rows, so compiling or splitting the work only costs time.
            .config("spark.sql.codegen.wholeStage", "false")
            .config("spark.sql.codegen.factoryMode", "NO_CODEGEN")
            .config("spark.sql.adaptive.enabled", "false")
            .config("spark.sql.shuffle.partitions", "1")
            .config("spark.databricks.delta.snapshotPartitions", "1")
            .withExtensions(
                extensions -> {
                  RuleInstaller.install(extensions, session -> current);
                  return BoxedUnit.UNIT;
                })
            .getOrCreate();
  }

  /** Runs one application, under settings that are given without their prefix. */
  void run(Map<String, String> settings, Consumer<SparkSession> code) {
    Map<String, String> conf = new HashMap<>();
    settings.forEach((key, value) -> conf.put(SparkEngine.PREFIX + key, value));
    current =
        new Application(
            new SparkEngine(first.sparkContext(), SparkEngine.settingsOf(conf), false),
            RunSetup.fromSettings(null),
            InstalledConnectors.find());
    SparkSession session = first.newSession();
    SparkSession.setActiveSession(session);
    SparkSession.setDefaultSession(session);
    try {
      code.accept(session);
    } finally {
      awaitListeners();
      current.end();
    }
  }

  void runUnchecked(Consumer<SparkSession> code) {
    run(Map.of("onMissingContract", "off"), code);
  }

  String applicationId() {
    return first.sparkContext().applicationId();
  }

  @Override
  public void close() {
    first.stop();
  }

  private void awaitListeners() {
    try {
      first.sparkContext().listenerBus().waitUntilEmpty(60_000);
    } catch (TimeoutException e) {
      throw new IllegalStateException(e);
    }
  }
}
