package com.invaract.sparkadapter.testing;

import java.util.Map;
import org.apache.spark.sql.SparkSession;

/** The input tables that every {@link Job} can read. */
final class Fixtures {
  private static final Map<String, String> ROWS =
      Map.of(
          "orders", "(1, 10, 5.0, 'DE'), (2, 10, 7.5, 'FR'), (3, 20, -1.0, NULL)",
          "customers", "(10, 'Ada', 'ada@example.com'), (20, 'Bo', 'bo@example.com')",
          "visits", "(1, DATE '2026-01-01'), (2, DATE '2026-01-02')");

  private static boolean created;

  private Fixtures() {}

  static synchronized void create() {
    if (created) {
      return;
    }
    SparkSession spark = TestSpark.session();
    spark.sparkContext().setCheckpointDir(TestSpark.root() + "/checkpoints");
    spark.sql("CREATE DATABASE src");
    Contracts.FIXTURES.forEach(
        (name, columns) -> {
          spark.sql(
              "CREATE TABLE src.%s (%s) USING parquet %s LOCATION '%s/in/%s'"
                  .formatted(
                      name,
                      columns,
                      name.equals("visits") ? "PARTITIONED BY (dt)" : "",
                      TestSpark.root(),
                      name));
          spark.sql(
              "INSERT INTO src.%s SELECT /*+ COALESCE(1) */ * FROM VALUES %s"
                  .formatted(name, ROWS.get(name)));
        });
    created = true;
  }
}
