package com.invaract.examples;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.sum;

import org.apache.spark.sql.SparkSession;

/** {@link OrdersJob} after three small changes, each of which would break its readers. */
public final class RefactoredOrdersJob {
  private RefactoredOrdersJob() {}

  public static void main(String[] args) {
    SparkSession spark = SparkSession.builder().appName("orders_daily").getOrCreate();
    run(spark, args[0]);
    spark.stop();
  }

  static void run(SparkSession spark, String lake) {
    OrdersJob.orders(spark, lake)
        .where(col("status").equalTo("shipped"))
        .groupBy("country")
        .agg(count("*").as("order_count"), sum(col("amount").cast("double")).as("revenue"))
        .write()
        .mode("overwrite")
        .parquet(lake + "/sales/totals");
  }
}
