package com.invaract.sparkadapter.internal.table;

import static com.invaract.sparkadapter.internal.table.RandomTable.pick;
import static java.util.stream.Collectors.joining;

import com.invaract.sparkadapter.internal.table.RandomTable.Column;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.Technology;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.Trigger;

/**
 * A random write of three rows to a {@link RandomTable}. Some of its values are null, empty or out
 * of range, and it may leave out, add, reorder or retype columns.
 *
 * @param values SQL over {@code id}, by column
 */
record RandomWrite(
    RandomTable table,
    Api api,
    Map<String, String> values,
    boolean overwrites,
    String addedDefault) {
  enum Api {
    INSERT,
    INSERT_LIST,
    INSERT_BY_NAME,
    SAVE,
    SAVE_AS_TABLE,
    WRITE_TO,
    MERGE,
    MERGE_STAR,
    UPDATE,
    STREAM,
    ADD_COLUMN
  }

  static final String ADDED = "extra";

  static RandomWrite of(RandomTable table, Random random) {
    Technology technology = table.technology();
    List<Api> apis = new ArrayList<>(apis(technology));
    if (technology == Technology.FILES && table.hasRows()) {
      // The log of a file stream hides the files that were there, with or without a contract.
      apis.remove(Api.STREAM);
    }
    Api api = apis.get(random.nextInt(apis.size()));
    boolean isDelta = technology == Technology.DELTA;
    boolean linesUpItself =
        isDelta
            || table.takesAnySchema()
            || (api == Api.STREAM && technology == Technology.ICEBERG)
            || (api == Api.SAVE && technology == Technology.JDBC);
    boolean omits =
        switch (api) {
          case INSERT, MERGE_STAR -> false;
          case MERGE, UPDATE -> true;
          case INSERT_LIST, INSERT_BY_NAME ->
              linesUpItself || technology == Technology.FILES || technology == Technology.HIVE;
          default -> linesUpItself;
        };
    boolean overwrites = random.nextInt(4) == 0;
    // A directory of files has no schema, and a database may create a table with wider types.
    boolean isExact =
        technology == Technology.FILES
            ? api == Api.SAVE || api == Api.STREAM
            : technology == Technology.JDBC && api == Api.SAVE && overwrites;
    List<Column> columns = new ArrayList<>(table.columns());
    columns.removeIf(
        column ->
            column.isComputed()
                || (omits
                    && random.nextInt(3) == 0
                    && List.of("s", "info", "tier").contains(column.name())));
    if (api != Api.INSERT && technology != Technology.ICEBERG && random.nextInt(4) == 0) {
      Collections.shuffle(columns, random);
    }
    Map<String, String> values = new LinkedHashMap<>();
    columns.forEach(column -> values.put(column.name(), value(column, isExact, random)));
    boolean evolves =
        (isDelta || table.takesAnySchema())
            && List.of(Api.SAVE, Api.SAVE_AS_TABLE, Api.WRITE_TO, Api.MERGE_STAR, Api.STREAM)
                .contains(api);
    if (evolves && random.nextInt(3) == 0) {
      values.put(ADDED, "'ab'");
    }
    String addedDefault =
        technology == Technology.FILES
            ? pick(random, "", " DEFAULT 'ab'", " DEFAULT 'too long'")
            : "";
    return new RandomWrite(table, api, values, overwrites, addedDefault);
  }

  private static List<Api> apis(Technology technology) {
    return switch (technology) {
      case DELTA -> List.of(Api.values());
      case ICEBERG -> Stream.of(Api.values()).filter(api -> api != Api.MERGE_STAR).toList();
      case FILES ->
          List.of(
              Api.INSERT,
              Api.INSERT_LIST,
              Api.INSERT_BY_NAME,
              Api.SAVE,
              Api.SAVE_AS_TABLE,
              Api.STREAM,
              Api.ADD_COLUMN);
      case HIVE ->
          List.of(
              Api.INSERT, Api.INSERT_LIST, Api.INSERT_BY_NAME, Api.SAVE_AS_TABLE, Api.ADD_COLUMN);
      default -> List.of(Api.SAVE, Api.SAVE, Api.SAVE, Api.WRITE_TO, Api.INSERT, Api.ADD_COLUMN);
    };
  }

  private static String value(Column column, boolean isExact, Random random) {
    if (column.name().equals("id")) {
      return "id";
    }
    if (column.type().equals(RandomTable.STRUCT)) {
      String shape =
          isExact
              ? "named_struct('a', %s, 'b', %s)"
              : pick(
                  random,
                  "named_struct('a', %s, 'b', %s)",
                  "named_struct('a', %s, 'b', %s)",
                  "named_struct('b', %s, 'a', %s)",
                  "named_struct('a', %s)");
      return shape.formatted(text(random), text(random));
    }
    if (column.type().equals("string")) {
      return text(random);
    }
    String type =
        isExact || random.nextInt(3) > 0 ? column.type() : pick(random, "smallint", "int", "float");
    return "CAST(%s AS %s)"
        .formatted(
            pick(
                random, "id + 5", "id + 5", "id", "id - 2", "nullif(id + 5, 8)", "id / 2 - 1", "4"),
            type);
  }

  private static String text(Random random) {
    return pick(
        random,
        "'ab'",
        "'ab'",
        "concat('a', id)",
        "concat('a', id)",
        "nullif(concat('a', id), 'a3')",
        "substr('ab', CAST(id AS int))",
        "repeat('ab', CAST(id AS int))",
        "''");
  }

  /** Whether it gives no value for a column of the table, or a member of one. */
  boolean leavesOut(String path) {
    String value = values.get(path.split("\\.", -1)[0]);
    return value == null || (path.endsWith(".b") && !value.contains("'b'"));
  }

  boolean isByPath() {
    return table.technology() == Technology.FILES && (api == Api.SAVE || api == Api.STREAM);
  }

  void run(SparkSession spark, Job job) throws Exception {
    String name = job.fill(table.name());
    String query =
        "SELECT " + String.join(", ", selected()) + " FROM src.orders WHERE id IS NOT NULL";
    String insert = "INSERT " + (overwrites ? "OVERWRITE " : "INTO ") + name;
    String names = String.join(", ", values.keySet());
    String merge =
        "MERGE INTO "
            + name
            + " t USING ("
            + query
            + ") u ON t.id = u.id WHEN MATCHED THEN UPDATE SET ";
    spark.conf().set("spark.databricks.delta.schema.autoMerge.enabled", values.containsKey(ADDED));
    switch (api) {
      case INSERT -> spark.sql(insert + " " + query);
      case INSERT_LIST -> spark.sql(insert + " (" + names + ") " + query);
      case INSERT_BY_NAME -> spark.sql("INSERT INTO " + name + " BY NAME " + query);
      case SAVE -> writer(spark.sql(query)).options(table.technology().options(job, "t")).save();
      case SAVE_AS_TABLE -> writer(spark.sql(query)).saveAsTable(name);
      case WRITE_TO -> {
        var writer = spark.sql(query).writeTo(name).options(evolution());
        if (overwrites && table.technology() != Technology.JDBC) {
          writer.overwritePartitions();
        } else {
          writer.append();
        }
      }
      case MERGE ->
          spark.sql(
              merge
                  + values.keySet().stream()
                      .map(column -> column + " = u." + column)
                      .collect(joining(", "))
                  + " WHEN NOT MATCHED THEN INSERT ("
                  + names
                  + ") VALUES (u."
                  + String.join(", u.", values.keySet())
                  + ")");
      case MERGE_STAR -> spark.sql(merge + "* WHEN NOT MATCHED THEN INSERT *");
      case UPDATE ->
          spark.sql(
              "UPDATE "
                  + name
                  + " SET "
                  + values.entrySet().stream()
                      .map(each -> each.getKey() + " = " + each.getValue())
                      .collect(joining(", ")));
      case STREAM -> stream(spark, job);
      case ADD_COLUMN ->
          spark.sql("ALTER TABLE " + name + " ADD COLUMN " + ADDED + " string" + addedDefault);
    }
  }

  private DataFrameWriter<Row> writer(Dataset<Row> rows) {
    DataFrameWriter<Row> writer =
        rows.write()
            .format(table.technology().provider())
            .mode(overwrites ? "overwrite" : "append")
            .options(evolution());
    return table.isPartitioned() && table.technology() != Technology.ICEBERG
        ? writer.partitionBy("p")
        : writer;
  }

  private void stream(SparkSession spark, Job job) throws Exception {
    DataStreamWriter<Row> writer =
        spark
            .readStream()
            .schema("id long")
            .parquet(job.fill("$IN/orders"))
            .where("id IS NOT NULL")
            .selectExpr(selected())
            .writeStream()
            .format(table.technology().provider())
            .options(table.technology().options(job, "t"))
            .options(evolution())
            .option("checkpointLocation", job.fill("$D/checkpoints/" + UUID.randomUUID()))
            .trigger(Trigger.AvailableNow());
    (isByPath() && table.isPartitioned() ? writer.partitionBy("p") : writer)
        .start()
        .awaitTermination();
  }

  private Map<String, String> evolution() {
    return values.containsKey(ADDED) ? Map.of("mergeSchema", "true") : Map.of();
  }

  private String[] selected() {
    return values.entrySet().stream()
        .map(each -> each.getValue() + " AS " + each.getKey())
        .toArray(String[]::new);
  }
}
