package com.invaract.sparkadapter.testing;

import org.apache.spark.sql.SparkSession;

/**
 * A job to submit, with no Invaract code. Each argument is a statement, {@code stop}, or a {@code
 * spark.key=value} for the session's builder.
 */
public final class SqlJob {
  private SqlJob() {}

  public static void main(String[] args) {
    SparkSession.Builder builder = SparkSession.builder();
    for (String arg : args) {
      if (arg.startsWith("spark.")) {
        builder.config(arg.substring(0, arg.indexOf('=')), arg.substring(arg.indexOf('=') + 1));
      }
    }
    SparkSession spark = builder.getOrCreate();
    System.out.println("The session is up.");
    for (String arg : args) {
      if (arg.equals("stop")) {
        spark.stop();
      } else if (!arg.startsWith("spark.")) {
        System.out.println("Rows: " + spark.sql(arg).collectAsList());
      }
    }
  }
}
