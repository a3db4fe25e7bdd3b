package com.invaract.sparkadapter.internal.connector;

import com.invaract.sparkadapter.internal.connector.delta.DeltaCommandTable;
import com.invaract.sparkadapter.internal.connector.delta.DeltaConnector;
import com.invaract.sparkadapter.internal.connector.hive.HiveCommandTable;
import com.invaract.sparkadapter.internal.connector.hive.HiveConnector;
import com.invaract.sparkadapter.internal.connector.iceberg.IcebergCommandTable;
import com.invaract.sparkadapter.internal.connector.iceberg.IcebergConnector;
import com.invaract.sparkadapter.internal.connector.jdbc.JdbcConnector;
import com.invaract.sparkadapter.internal.connector.kafka.KafkaConnector;
import com.invaract.sparkadapter.internal.shim.SparkReflection;
import com.invaract.sparkadapter.internal.standin.StandInConnector;
import com.invaract.sparkadapter.internal.statement.CommandTable;
import com.invaract.sparkadapter.internal.statement.Connector;
import java.util.List;
import java.util.function.Supplier;

/** Finds the connectors whose systems the job has. The others' classes are never loaded. */
public final class InstalledConnectors {
  private InstalledConnectors() {}

  /** Uses lambdas, because a constructor reference would load its class at once. */
  public static List<Connector> find() {
    return List.of(
        new StandInConnector(),
        new JdbcConnector(),
        new KafkaConnector(),
        ifPresent(
            "org.apache.spark.sql.hive.execution.InsertIntoHiveTable",
            HiveCommandTable.TABLE,
            () -> new HiveConnector()),
        ifPresent(
            "org.apache.spark.sql.delta.DeltaLog",
            DeltaCommandTable.TABLE,
            () -> new DeltaConnector()),
        ifPresent(
            "org.apache.iceberg.spark.SparkCatalog",
            IcebergCommandTable.TABLE,
            () -> new IcebergConnector()));
  }

  private static Connector ifPresent(
      String className, CommandTable commands, Supplier<Connector> load) {
    return SparkReflection.hasClass(className)
        ? load.get()
        : new AbsentConnector(className, commands);
  }

  /** For a system that Invaract can't load. Its harmless commands pass, and others are refused. */
  private record AbsentConnector(String className, CommandTable commands) implements Connector {
    @Override
    public boolean isOutOfSight() {
      ClassLoader job = Thread.currentThread().getContextClassLoader();
      return job != null && SparkReflection.hasClass(className, job);
    }
  }
}
