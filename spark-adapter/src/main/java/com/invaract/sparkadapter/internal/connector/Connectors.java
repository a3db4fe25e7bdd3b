package com.invaract.sparkadapter.internal.connector;

import com.invaract.sparkadapter.internal.connector.delta.DeltaConnector;
import com.invaract.sparkadapter.internal.connector.delta.DeltaTableCommands;
import com.invaract.sparkadapter.internal.connector.delta.DeltaVersions;
import com.invaract.sparkadapter.internal.connector.hive.HiveConnector;
import com.invaract.sparkadapter.internal.connector.hive.HiveTableCreation;
import com.invaract.sparkadapter.internal.connector.iceberg.IcebergConnector;
import com.invaract.sparkadapter.internal.connector.iceberg.IcebergSideDoors;
import com.invaract.sparkadapter.internal.connector.iceberg.IcebergVersions;
import com.invaract.sparkadapter.internal.connector.jdbc.JdbcConnector;
import com.invaract.sparkadapter.internal.connector.kafka.KafkaConnector;
import com.invaract.sparkadapter.internal.standin.StandInConnector;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The connectors whose classes are there. None is loaded for a user who doesn't have its system.
 */
public final class Connectors {
  private static final String DELTA = "org.apache.spark.sql.delta.DeltaLog";
  private static final String ICEBERG = "org.apache.iceberg.spark.SparkCatalog";
  private static final List<Connector> PRESENT = load();

  private Connectors() {}

  public static List<Connector> all() {
    return PRESENT;
  }

  /** The first answer that is not empty. */
  public static <T> Optional<T> first(Function<Connector, Optional<T>> question) {
    for (Connector connector : PRESENT) {
      Optional<T> answer = question.apply(connector);
      if (answer.isPresent()) {
        return answer;
      }
    }
    return Optional.empty();
  }

  /** The first answer that is not empty. */
  public static <T> List<T> firstList(Function<Connector, List<T>> question) {
    return Connectors.<List<T>>first(
            connector -> Optional.of(question.apply(connector)).filter(answer -> !answer.isEmpty()))
        .orElse(List.of());
  }

  /** Whether Invaract's own class loader finds this class. */
  public static boolean isPresent(String className) {
    return isPresent(className, Connectors.class.getClassLoader());
  }

  /** Whether the job has a table format in a class loader that Invaract's can't see into. */
  public static boolean someAreOutOfSight() {
    ClassLoader job = Thread.currentThread().getContextClassLoader();
    return job != null
        && Stream.of(DELTA, ICEBERG).anyMatch(name -> isPresent(name, job) && !isPresent(name));
  }

  private static boolean isPresent(String className, ClassLoader loader) {
    return loader.getResource(className.replace('.', '/') + ".class") != null;
  }

  private static List<Connector> load() {
    List<Connector> present =
        new ArrayList<>(List.of(new StandInConnector(), new JdbcConnector(), new KafkaConnector()));
    if (isPresent("org.apache.spark.sql.hive.execution.InsertIntoHiveTable")) {
      HiveConnector hive = new HiveConnector();
      present.addAll(List.of(new HiveTableCreation(hive), hive));
    }
    if (isPresent(DELTA)) {
      present.addAll(List.of(new DeltaTableCommands(), new DeltaConnector()));
      present.add(new DeltaVersions());
    }
    if (isPresent(ICEBERG)) {
      present.add(new IcebergConnector());
      present.add(new IcebergVersions());
      present.add(new IcebergSideDoors());
    }
    return List.copyOf(present);
  }
}
