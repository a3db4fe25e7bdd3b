package com.invaract.benchmarks.driver;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.TPCDSSchema;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.collection.JavaConverters;

/** The TPC-DS queries of Spark's test jar, each as an insert into a table of its own. */
final class Tpcds {
  private static final Pattern RELATION =
      Pattern.compile("Relation spark_catalog\\.default\\.(\\w+)");

  private final Map<String, StructType> inputs = new TreeMap<>();
  private final List<Insert> inserts = new ArrayList<>();

  record Insert(String table, StructType schema, List<String> reads, String text) {}

  /** Creates the tables, empty. */
  Tpcds(SparkSession spark) throws IOException {
    for (var table : tables().entrySet()) {
      spark.sql("CREATE TABLE %s (%s) USING parquet".formatted(table.getKey(), table.getValue()));
      inputs.put(table.getKey(), spark.table(table.getKey()).schema());
    }
    for (int number = 1; number <= 99; number++) {
      for (String part : List.of("", "a", "b")) {
        try (InputStream in =
            Tpcds.class.getResourceAsStream("/tpcds/q" + number + part + ".sql")) {
          if (in != null) {
            add(spark, "q" + number + part, new String(in.readAllBytes(), StandardCharsets.UTF_8));
          }
        }
      }
    }
  }

  List<Insert> inserts() {
    return inserts;
  }

  /**
   * With {@code demanding}, every input has a role and tags, and every output field a constraint.
   */
  String contract(boolean demanding) {
    StringBuilder yaml = new StringBuilder("id: tpcds\nversion: 1.0.0\ninputs:\n");
    inputs.forEach(
        (name, schema) ->
            yaml.append(
                Driver.dataset(
                    name,
                    name,
                    demanding ? ", type: SOURCE" : "",
                    schema,
                    field ->
                        demanding && field.name().equals("c_first_sales_date_sk")
                            ? ", sensitivityTags: [pii]"
                            : "")));
    yaml.append("outputs:\n");
    for (Insert insert : inserts) {
      yaml.append(
          Driver.dataset(
              insert.table(),
              insert.table(),
              ", derivedFrom: " + insert.reads(),
              insert.schema(),
              field -> demanding ? constraint(field) : ""));
    }
    return yaml + (demanding ? "rules: [{type: forbid_sensitive_flow, tags: [pii]}]\n" : "");
  }

  private static String constraint(StructField field) {
    if (field.dataType() instanceof NumericType) {
      return ", constraints: [{type: range, gte: -1000000}]";
    }
    return field.dataType() instanceof StringType
        ? ", constraints: [{type: length, max: 1000}]"
        : "";
  }

  private void add(SparkSession spark, String name, String query) {
    LogicalPlan plan = spark.sql(query).queryExecution().analyzed();
    StructType schema = new StructType();
    for (StructField field : plan.schema().fields()) {
      schema = schema.add("c" + schema.size(), field.dataType());
    }
    spark.sql("CREATE TABLE %s (%s) USING parquet".formatted(name, schema.toDDL()));
    List<String> reads =
        RELATION
            .matcher(plan.treeString())
            .results()
            .map(found -> found.group(1))
            .distinct()
            .toList();
    inserts.add(
        new Insert(
            name, schema, reads, "INSERT INTO %s SELECT * FROM (\n%s\n)".formatted(name, query)));
  }

  /** The columns are values of a Scala trait, which it hands to a setter as it is initialized. */
  private static Map<String, String> tables() {
    Map<String, String> tables = new TreeMap<>();
    Object trait =
        Proxy.newProxyInstance(
            Tpcds.class.getClassLoader(),
            new Class<?>[] {TPCDSSchema.class},
            (self, method, arguments) -> {
              if (method.getName().contains("_setter_$tableColumns_")) {
                JavaConverters.mapAsJavaMap((scala.collection.Map<?, ?>) arguments[0])
                    .forEach((name, columns) -> tables.put(name.toString(), columns.toString()));
              }
              return null;
            });
    try {
      TPCDSSchema.class.getMethod("$init$", TPCDSSchema.class).invoke(null, trait);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Spark's TPCDSSchema has changed", e);
    }
    return tables;
  }
}
