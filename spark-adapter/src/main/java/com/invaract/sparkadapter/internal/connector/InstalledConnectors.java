package com.invaract.sparkadapter.internal.connector;

import com.invaract.sparkadapter.internal.connector.delta.DeltaCommandTable;
import com.invaract.sparkadapter.internal.connector.delta.DeltaConnector;
import com.invaract.sparkadapter.internal.connector.hive.HiveCommandTable;
import com.invaract.sparkadapter.internal.connector.hive.HiveConnector;
import com.invaract.sparkadapter.internal.connector.hudi.HudiConnector;
import com.invaract.sparkadapter.internal.connector.iceberg.IcebergCommandTable;
import com.invaract.sparkadapter.internal.connector.iceberg.IcebergConnector;
import com.invaract.sparkadapter.internal.connector.jdbc.JdbcConnector;
import com.invaract.sparkadapter.internal.connector.kafka.KafkaConnector;
import com.invaract.sparkadapter.internal.connector.store.StoreConnector;
import com.invaract.sparkadapter.internal.shim.ConnectorClassLoader;
import com.invaract.sparkadapter.internal.shim.SparkReflection;
import com.invaract.sparkadapter.internal.standin.StandInConnector;
import com.invaract.sparkadapter.internal.statement.CommandTable;
import com.invaract.sparkadapter.internal.statement.Connector;
import java.util.List;
import java.util.function.Supplier;

/** Finds the connectors whose systems the job has. The others' classes are never loaded. */
public final class InstalledConnectors {
  private static final String PACKAGE = InstalledConnectors.class.getPackageName() + ".";

  private InstalledConnectors() {}

  /** Uses lambdas, because a constructor reference would load its class at once. */
  public static List<Connector> find() {
    return List.of(
        new StandInConnector(),
        new JdbcConnector(),
        new KafkaConnector(),
        new StoreConnector(),
        new HudiConnector(),
        ifPresent(
            "org.apache.spark.sql.hive.execution.InsertIntoHiveTable",
            HiveCommandTable.TABLE,
            "hive.HiveConnector",
            () -> new HiveConnector()),
        ifPresent(
            "org.apache.spark.sql.delta.DeltaLog",
            DeltaCommandTable.TABLE,
            "delta.DeltaConnector",
            () -> new DeltaConnector()),
        ifPresent(
            "org.apache.iceberg.spark.SparkCatalog",
            IcebergCommandTable.TABLE,
            "iceberg.IcebergConnector",
            () -> new IcebergConnector()));
  }

  private static Connector ifPresent(
      String systemClass, CommandTable commands, String connectorClass, Supplier<Connector> load) {
    if (ConnectorClassLoader.onlyJobHas(systemClass)) {
      return ConnectorClassLoader.instantiate(
          Connector.class, PACKAGE + connectorClass, systemClass);
    }
    return SparkReflection.hasClass(systemClass)
        ? load.get()
        : new AbsentConnector(systemClass, commands);
  }

  /**
   * For a system that the job didn't have at its start. Its harmless commands pass, and others are
   * refused.
   */
  private record AbsentConnector(String systemClass, CommandTable commands) implements Connector {
    @Override
    public boolean isOutOfSight() {
      return ConnectorClassLoader.onlyJobHas(systemClass);
    }
  }
}
