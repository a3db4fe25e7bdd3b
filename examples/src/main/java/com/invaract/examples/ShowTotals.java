package com.invaract.examples;

import org.apache.spark.sql.SparkSession;

/** Prints what a reader of the totals sees. Takes the lake's root. */
public final class ShowTotals {
  private ShowTotals() {}

  public static void main(String[] args) {
    SparkSession spark = SparkSession.builder().getOrCreate();
    show(spark, args[0]);
    spark.stop();
  }

  static void show(SparkSession spark, String lake) {
    spark.read().parquet(lake + "/sales/totals").orderBy("country").show();
  }
}
