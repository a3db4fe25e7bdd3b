package com.invaract.sparkadapter.internal.connector;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.Technology;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.CreateTableWriter;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.DataFrameWriterV2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.Trigger;

/**
 * One way to write a table.
 *
 * @param label its row in docs/connectors.md
 * @param writes how many writes its one statement has
 */
record WriteShape(String label, Target target, String saveMode, int writes, Action write) {
  /** How the contract names what is written. */
  enum Target {
    TABLE,
    NEW_TABLE,
    ADDRESS,
    DIRECTORY
  }

  interface Action {
    void run(Call call) throws Exception;
  }

  static final List<WriteShape> ALL =
      List.of(
          api(
              "`save`",
              Target.ADDRESS,
              "append",
              call -> call.writer().options(call.options()).mode("append").save()),
          api(
              "`saveAsTable`, new",
              Target.NEW_TABLE,
              "error",
              call -> call.writer().saveAsTable(call.table())),
          api(
              "`saveAsTable`, append",
              Target.TABLE,
              "append",
              call -> call.writer().mode("append").saveAsTable(call.table())),
          api(
              "`saveAsTable`, overwrite",
              Target.TABLE,
              "overwrite",
              call -> call.writer().mode("overwrite").saveAsTable(call.table())),
          api(
              "`insertInto`",
              Target.TABLE,
              "append",
              call -> call.rows().write().insertInto(call.table())),
          api("`writeTo.create`", Target.NEW_TABLE, "error", call -> call.creator().create()),
          api(
              "`writeTo.append`",
              Target.TABLE,
              "append",
              call -> call.rows().writeTo(call.table()).append()),
          api(
              "`writeTo.overwrite`",
              Target.TABLE,
              "overwrite",
              call -> call.rows().writeTo(call.table()).overwrite(expr("country = 'DE'"))),
          api(
              "`writeTo.overwritePartitions`",
              Target.TABLE,
              "overwrite",
              call -> call.rows().writeTo(call.table()).overwritePartitions()),
          api(
              "`writeTo.createOrReplace`",
              Target.TABLE,
              "overwrite",
              call -> call.creator().createOrReplace()),
          sql("`CREATE TABLE AS`", Target.NEW_TABLE, "error", "CREATE TABLE $T $CLAUSES AS $ROWS"),
          sql(
              "`REPLACE TABLE AS`",
              Target.TABLE,
              "overwrite",
              "REPLACE TABLE $T $CLAUSES AS $ROWS"),
          sql(
              "`INSERT INTO`",
              Target.TABLE,
              "append",
              "WITH o AS ($ROWS) INSERT INTO $T SELECT * FROM o"),
          sql("`INSERT OVERWRITE`", Target.TABLE, "overwrite", "INSERT OVERWRITE $T $ROWS"),
          sql(
              "`INSERT`, static partition",
              Target.TABLE,
              "overwrite",
              "INSERT OVERWRITE $T PARTITION (country = 'DE') SELECT id, customer_id, amount FROM ($ROWS)"),
          sql(
              "`INSERT`, dynamic partitions",
              Target.TABLE,
              "append",
              "INSERT INTO $T PARTITION (country) $ROWS"),
          sql(
              "`INSERT … REPLACE WHERE`",
              Target.TABLE,
              "overwrite",
              "INSERT INTO $T REPLACE WHERE country = 'DE' $ROWS"),
          sql(
              "`INSERT OVERWRITE DIRECTORY`",
              Target.DIRECTORY,
              "overwrite",
              "INSERT OVERWRITE DIRECTORY '$FOLDER' $STORED $ROWS"),
          new WriteShape(
              "multi-insert",
              Target.TABLE,
              "append",
              2,
              call -> call.sql("FROM ($ROWS) o INSERT INTO $T SELECT * INSERT INTO $T SELECT *")),
          sql(
              "`MERGE`",
              Target.TABLE,
              null,
              "MERGE INTO $T t USING ($ROWS) s ON t.id = s.id WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *"),
          sql(
              "`UPDATE`",
              Target.TABLE,
              null,
              "UPDATE $T SET amount = amount + 1 WHERE country = 'DE'"),
          sql("`DELETE`", Target.TABLE, null, "DELETE FROM $T WHERE id > 100"),
          api("`writeStream.toTable`", Target.TABLE, "append", Call::stream));

  private static WriteShape api(String label, Target target, String saveMode, Action write) {
    return new WriteShape(label, target, saveMode, 1, write);
  }

  private static WriteShape sql(String label, Target target, String saveMode, String statement) {
    return api(label, target, saveMode, call -> call.sql(statement));
  }

  /** One use of a shape: it writes a row whose id is {@code marker}. */
  record Call(SparkSession spark, Job job, Technology technology, String name, long marker) {
    String table() {
      return job.fill(technology.table(name));
    }

    Map<String, String> options() {
      return technology.options(job, name);
    }

    Dataset<Row> rows() {
      return spark.sql(query("src.orders"));
    }

    DataFrameWriter<Row> writer() {
      DataFrameWriter<Row> writer = rows().write().format(technology.provider());
      return technology == Technology.JDBC ? writer : writer.partitionBy("country");
    }

    CreateTableWriter<Row> creator() {
      DataFrameWriterV2<Row> writer = rows().writeTo(table());
      return technology == Technology.JDBC
          ? writer
          : writer.using(technology.provider()).partitionedBy(col("country"), Scala.seq(List.of()));
    }

    void sql(String statement) {
      String stored =
          technology == Technology.HIVE ? "STORED AS TEXTFILE" : "USING " + technology.provider();
      spark.sql(
          statement
              .replace("$T", table())
              .replace("$CLAUSES", technology.clauses())
              .replace("$ROWS", query("src.orders"))
              .replace("$STORED", stored)
              .replace("$FOLDER", job.fill(directory(marker))));
    }

    void stream() throws Exception {
      spark
          .readStream()
          .schema(ORDERS)
          .parquet(job.fill("$IN/orders"))
          .createOrReplaceTempView("arriving");
      spark
          .sql(query("arriving"))
          .writeStream()
          .format(technology.provider())
          .trigger(Trigger.AvailableNow())
          .option("checkpointLocation", job.fill("$D/offsets" + marker))
          .toTable(table())
          .awaitTermination();
    }

    static String directory(long marker) {
      return "$D/data/directory" + marker;
    }

    private String query(String from) {
      return "SELECT "
          + marker
          + "L AS id, customer_id, amount, country FROM "
          + from
          + " WHERE id = 1";
    }
  }
}
