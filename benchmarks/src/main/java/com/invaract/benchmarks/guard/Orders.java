package com.invaract.benchmarks.guard;

import static java.util.stream.Collectors.joining;

import com.invaract.contract.Contract;
import com.invaract.contract.ContractParser;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/** The benchmark's rows: ten columns with one constraint each, which every row meets. */
final class Orders {
  /**
   * One column.
   *
   * @param value makes it from the row's number, {@code id}
   * @param constraint as a contract states it
   * @param predicate the same in SQL
   */
  record Column(String name, String type, String value, String constraint, String predicate) {}

  static final List<Column> COLUMNS =
      List.of(
          new Column("id", "long", "id", "{type: range, gte: 0}", "id >= 0"),
          new Column(
              "customer_id",
              "long",
              "1 + pmod(hash(id, 1), 1000000)",
              "{type: range, gt: 0}",
              "customer_id > 0"),
          new Column(
              "quantity",
              "int",
              "1 + pmod(hash(id, 2), 100)",
              "{type: range, gte: 1, lte: 100}",
              "quantity BETWEEN 1 AND 100"),
          new Column(
              "price",
              "decimal(10,2)",
              "pmod(hash(id, 3), 100000) / 100",
              "{type: range, gte: 0}",
              "price >= 0"),
          new Column(
              "discount",
              "double",
              "pmod(hash(id, 4), 50) / 100",
              "{type: range, gte: 0, lt: 1}",
              "discount >= 0 AND discount < 1"),
          new Column(
              "status",
              "string",
              "elt(1 + pmod(hash(id, 5), 4), 'new', 'paid', 'shipped', 'returned')",
              "{type: oneOf, values: [new, paid, shipped, returned]}",
              "status IN ('new', 'paid', 'shipped', 'returned')"),
          new Column(
              "country",
              "string",
              "elt(1 + pmod(hash(id, 6), 5), 'DE', 'FR', 'IT', 'ES', 'PL')",
              "{type: length, exact: 2}",
              "length(country) = 2"),
          new Column(
              "sku",
              "string",
              "concat('SKU-', 100000 + pmod(hash(id, 7), 900000))",
              "{type: pattern, regex: '^[A-Z]{3}-[0-9]{6}$'}",
              "sku RLIKE '^[A-Z]{3}-[0-9]{6}$'"),
          new Column(
              "ordered",
              "date",
              "date_add(DATE '2025-01-01', pmod(hash(id, 8), 365))",
              "{type: range, gte: 2020-01-01}",
              "ordered >= DATE '2020-01-01'"),
          new Column(
              "shipped",
              "date",
              "date_add(DATE '2025-01-01', pmod(hash(id, 8), 365) + pmod(hash(id, 9), 9))",
              "{type: fieldRange, gte: ordered}",
              "shipped >= ordered"));

  private Orders() {}

  static void generate(SparkSession spark, long rows, Path to) {
    spark
        .range(rows)
        .selectExpr(
            COLUMNS.stream()
                .map(c -> "CAST(%s AS %s) AS %s".formatted(c.value(), c.type(), c.name()))
                .toArray(String[]::new))
        .write()
        .parquet(to.toString());
  }

  static String ddl() {
    return COLUMNS.stream().map(c -> c.name() + " " + c.type()).collect(joining(", "));
  }

  /** For the proved variant, the input declares the constraints too. */
  static Contract contract(Path input, Path output, Variant.Checks checks) {
    boolean onKeys = checks == Variant.Checks.KEYS;
    return ContractParser.parse(
        """
        id: orders
        version: 1.0.0
        inputs: [{name: raw, location: '%s', schema: {fields: [%s]}}]
        outputs: [{name: orders, location: '%s', schema: {fields: [%s]}%s}]
        """
            .formatted(
                input,
                fields(checks == Variant.Checks.PROVED),
                output,
                fields(!onKeys),
                onKeys ? ", " + keyChecks("id") : ""),
        "orders.yaml");
  }

  static String keyChecks(String key) {
    return "checks: [{type: unique, columns: [" + key + "]}, {type: rowCount, gte: 1}]";
  }

  private static String fields(boolean constrained) {
    return COLUMNS.stream()
        .map(
            c ->
                "{name: %s, type: '%s', constraints: [%s]}"
                    .formatted(c.name(), c.type(), constrained ? c.constraint() : ""))
        .collect(joining(", "));
  }
}
