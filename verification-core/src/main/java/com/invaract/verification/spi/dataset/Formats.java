package com.invaract.verification.spi.dataset;

import static java.util.Map.entry;

import java.util.Locale;
import java.util.Map;

/** One name for each storage format. */
public final class Formats {
  private static final Map<String, String> ALIASES =
      Map.ofEntries(
          entry("textfile", "text"),
          entry("jsonl", "json"),
          entry("ndjson", "json"),
          entry("deltalake", "delta"),
          entry("hudi_v1", "hudi"),
          entry("org.apache.hudi", "hudi"),
          entry("com.google.cloud.spark.bigquery", "bigquery"),
          entry("net.snowflake.spark.snowflake", "snowflake"),
          entry("com.databricks.spark.redshift", "redshift"),
          entry("io.github.spark_redshift_community.spark.redshift", "redshift"),
          entry("mongo", "mongodb"),
          entry("com.mongodb.spark.sql", "mongodb"),
          entry("org.apache.spark.sql.cassandra", "cassandra"),
          entry("es", "elasticsearch"),
          entry("org.elasticsearch.spark.sql", "elasticsearch"));

  private static final String DEFAULT_SOURCE = ".defaultsource";

  private Formats() {}

  public static String canonical(String name) {
    String lower = name.strip().toLowerCase(Locale.ROOT);
    int end = lower.length() - (lower.endsWith(DEFAULT_SOURCE) ? DEFAULT_SOURCE.length() : 0);
    return ALIASES.getOrDefault(lower.substring(0, end), lower);
  }
}
