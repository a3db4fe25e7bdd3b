package com.invaract.sparkadapter.internal.dataset;

import com.invaract.verification.spi.dataset.Locations;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SharedState;
import org.jspecify.annotations.Nullable;

/**
 * The service behind a session's own catalog.
 *
 * @param address null when there is none, or when a custom client hides it
 */
public record Metastore(String technology, @Nullable String address) {
  private static final String DERBY_DEFAULT = "jdbc:derby:;databaseName=metastore_db;create=true";
  private static final Pattern CREATE = Pattern.compile("(?i);create=(true|false)");

  /** Reads the settings that Spark built its client with. A later {@code SET} changes none. */
  static Metastore of(SparkSession session) {
    SharedState shared = session.sharedState();
    String technology = shared.conf().get("spark.sql.catalogImplementation", "in-memory");
    UnaryOperator<String> setting =
        key -> shared.conf().get(key, shared.hadoopConf().get(key, "")).strip();
    if (!technology.equals("hive")
        || !setting.apply("hive.metastore.client.factory.class").isEmpty()) {
      return new Metastore(technology, null);
    }
    String uris = setting.apply("hive.metastore.uris");
    if (!uris.isEmpty()) {
      return new Metastore(technology, Locations.service(uris));
    }
    String database = setting.apply("javax.jdo.option.ConnectionURL");
    String url = database.isEmpty() ? DERBY_DEFAULT : database;
    Matcher create = CREATE.matcher(url);
    return new Metastore(
        technology, "embedded:" + Locations.service(url) + (create.find() ? create.group() : ""));
  }
}
