package com.invaract.benchmarks.guard;

import com.invaract.contract.Contract;
import com.invaract.contract.ContractParser;
import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A query that costs far more than writing its result: a join, and then an aggregation. */
final class CityTotals {
  /** It is distinct for each city, but no plan shows that. */
  static final String UNPROVED_KEY = "code";

  private CityTotals() {}

  static void generate(SparkSession spark, long sales, Path to) {
    long customers = sales / 4;
    spark
        .range(sales)
        .selectExpr("pmod(xxhash64(id), " + customers + ") customer", "double(id % 1000) amount")
        .write()
        .parquet(to.resolve("sales").toString());
    spark
        .range(customers)
        .selectExpr("id customer", "id % " + sales / 30 + " city")
        .write()
        .parquet(to.resolve("customers").toString());
  }

  static Dataset<Row> query(SparkSession spark, Path from) {
    return spark.sql(
        """
        SELECT /*+ MERGE(c) */ city, hex(city) code, sum(amount) total
        FROM parquet.`%s` JOIN parquet.`%s` c USING (customer) GROUP BY city
        """
            .formatted(from.resolve("sales"), from.resolve("customers")));
  }

  static Contract contract(Path output, Variant.Checks checks) {
    String terms =
        switch (checks) {
          case PROVED -> "checks: [{type: unique, columns: [city]}]";
          case KEYS -> Orders.keyChecks(UNPROVED_KEY);
          default ->
              "schema: {fields: [{name: total, type: double, constraints: [{type: range, gte: 0}]}]}";
        };
    return ContractParser.parse(
        "{id: totals, version: 1.0.0, outputs: [{name: totals, location: '%s', %s}]}"
            .formatted(output, terms),
        "totals.yaml");
  }
}
