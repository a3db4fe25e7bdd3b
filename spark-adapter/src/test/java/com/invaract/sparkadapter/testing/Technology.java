package com.invaract.sparkadapter.testing;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.invaract.sparkadapter.internal.shim.SparkReflection;
import com.invaract.sparkadapter.internal.shim.SparkVersionCheck;
import java.util.Locale;
import java.util.Map;

/** The kinds of table that a {@link Job} can make. */
public enum Technology {
  FILES("$DB.", "parquet"),
  HIVE("$DB.", "hive"),
  DELTA("$DB.", "delta"),
  ICEBERG("ice.$DB.", "iceberg"),
  JDBC("h2.PUBLIC.", "jdbc"),
  /** A DataSource V2 catalog that Invaract has no code for. */
  OTHER("mem.$DB.", MemorySource.class.getName());

  private final String namespace;
  private final String provider;

  Technology(String namespace, String provider) {
    this.namespace = namespace;
    this.provider = provider;
  }

  /** Delta and Iceberg have no build for some Sparks. */
  public boolean isInstalled() {
    return switch (this) {
      case DELTA -> SparkReflection.hasClass("org.apache.spark.sql.delta.DeltaLog");
      case ICEBERG -> SparkReflection.hasClass("org.apache.iceberg.spark.SparkCatalog");
      // Spark 4.3 runs with the test jar of 4.2, which can't make a table on it.
      case OTHER -> !SparkVersionCheck.isAtLeast("4.3");
      default -> true;
    };
  }

  /** Skips a test whose statement, contract or format names a connector that this Spark lacks. */
  public static void assumeInstalled(String text) {
    assumeFalse(!DELTA.isInstalled() && text.matches("(?is).*(?<![a-z])delta.*"), "no Delta");
    assumeFalse(
        !ICEBERG.isInstalled() && text.matches("(?is).*(iceberg|\\bice\\.).*"), "no Iceberg");
    assumeFalse(
        !OTHER.isInstalled() && text.matches("(?is).*(\\bmem\\.|MemorySource).*"),
        "no in-memory catalog");
  }

  public String provider() {
    return provider;
  }

  /** The full name of a table, which no other technology's table has. */
  public String table(String name) {
    return namespace + simpleName(name);
  }

  /** The same table, reached past its catalog. */
  public String address(String name) {
    return switch (this) {
      case FILES, HIVE, DELTA -> "$D/data/db/" + simpleName(name);
      case ICEBERG -> "$ICE/$DB/" + simpleName(name);
      case JDBC -> "$JDBC/PUBLIC." + simpleName(name);
      case OTHER -> table(name);
    };
  }

  /** What a reader or writer needs to find the table. */
  public Map<String, String> options(Job job, String name) {
    return switch (this) {
      case JDBC -> Map.of("url", job.fill("$JDBC"), "dbtable", "PUBLIC." + simpleName(name));
      case OTHER -> Map.of("table", job.fill("$DB." + simpleName(name)));
      default -> Map.of("path", job.fill(this == ICEBERG ? table(name) : address(name)));
    };
  }

  /** The clauses of a CREATE TABLE. A database's table has no partitions. */
  public String clauses() {
    return this == JDBC ? "" : "USING " + provider + " PARTITIONED BY (country)";
  }

  /** Makes a copy of {@code src.orders}, unless it is there. */
  public String create(String name) {
    return "CREATE TABLE IF NOT EXISTS "
        + table(name)
        + " "
        + clauses()
        + " AS SELECT * FROM src.orders";
  }

  private String simpleName(String name) {
    String simple = name() + "_" + name;
    return this == JDBC ? simple.toUpperCase(Locale.ROOT) : simple.toLowerCase(Locale.ROOT);
  }
}
