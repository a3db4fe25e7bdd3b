package com.invaract.examples;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.sum;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Sums shipped orders by country. Takes the lake's root. */
public final class OrdersJob {
  private OrdersJob() {}

  public static void main(String[] args) {
    SparkSession spark = SparkSession.builder().appName("orders_daily").getOrCreate();
    run(spark, args[0]);
    ShowTotals.show(spark, args[0]);
    spark.stop();
  }

  static void run(SparkSession spark, String lake) {
    orders(spark, lake)
        .where(col("status").equalTo("shipped").and(col("country").isNotNull()))
        .groupBy("country")
        .agg(count("*").as("orders"), sum("amount").as("revenue"))
        .write()
        .mode("overwrite")
        .parquet(lake + "/sales/totals");
  }

  static Dataset<Row> orders(SparkSession spark, String lake) {
    return spark
        .read()
        .option("header", true)
        .schema(
            "order_id long, customer_id long, country string, amount decimal(10,2), status string")
        .csv(lake + "/raw/orders");
  }
}
