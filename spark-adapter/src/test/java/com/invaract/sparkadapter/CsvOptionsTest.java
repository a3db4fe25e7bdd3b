package com.invaract.sparkadapter;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.input;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.INPUT_CSV_OPTIONS_MISMATCH;
import static com.invaract.verification.ViolationType.INPUT_FORMAT_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_CSV_OPTIONS_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_FORMAT_MISMATCH;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.testing.Job;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Formats and CSV options of reads and writes, and datasets without a schema. */
class CsvOptionsTest {
  private static final String TABS =
      "csv: {sep: \"\\t\", header: true, quote: '\"', encoding: utf8}";
  private static final Map<String, String> WITH_TABS = Map.of("Delimiter", "\\t", "header", "TRUE");

  @RegisterExtension final Job job = new Job().interpreted();

  @Test
  void aWriteToAPath() {
    job.under(out(ORDERS, TABS));
    assertThat(
            job.rejects(
                spark ->
                    job.read("orders")
                        .write()
                        .option("header", true)
                        .option("password", "hunter2")
                        .csv(job.out()),
                OUTPUT_CSV_OPTIONS_MISMATCH))
        .hasMessageContaining("is written with delimiter ',', but is declared with delimiter '\\t'")
        .hasMessageNotContaining("hunter2");
    job.rejects(
        spark -> job.read("orders").write().parquet(job.out()), OUTPUT_CSV_OPTIONS_MISMATCH);
    job.rejects(
        "INSERT OVERWRITE DIRECTORY '$OUT' USING csv SELECT * FROM src.orders",
        OUTPUT_CSV_OPTIONS_MISMATCH);
    job.passes(spark -> job.read("orders").write().options(WITH_TABS).csv(job.out()));
    assertThat(job.plain().read().options(WITH_TABS).csv(job.out()).select("country").count())
        .isEqualTo(3);
  }

  @Test
  void aWriteToATable() {
    job.under(output("t", "t", ORDERS, "csv: {sep: ';'}"));
    job.rejects(
        "CREATE TABLE t USING csv AS SELECT * FROM src.orders", OUTPUT_CSV_OPTIONS_MISMATCH);
    job.passes(
        "CREATE TABLE t USING csv OPTIONS (sep '\\u003B') AS SELECT * FROM src.orders; INSERT INTO t SELECT * FROM src.orders");
    assertThat(job.rows("SELECT * FROM t")).hasSize(6);
  }

  @Test
  void aWriteToAHiveTextTable() {
    job.under(output("t", "t", ORDERS, "csv: {sep: '|'}"));
    job.rejects(
        "CREATE TABLE t STORED AS textfile AS SELECT * FROM src.orders",
        OUTPUT_CSV_OPTIONS_MISMATCH);
    job.passes(
        "CREATE TABLE t ROW FORMAT DELIMITED FIELDS TERMINATED BY '|' AS SELECT * FROM src.orders");
    assertThat(job.rows("SELECT * FROM t")).hasSize(3);
  }

  @Test
  void aStreamsReadAndWrite() {
    job.given(spark -> spark.table("src.orders").write().options(WITH_TABS).csv(job.fill("$D/in")));
    // Spark would make the directory as the stream starts, and a rejection leaves it.
    job.given(spark -> Files.createDirectories(Path.of(job.out())));
    job.under(input("in", "$D/in", ORDERS, TABS), out(ORDERS, TABS));
    job.rejects(stream(Map.of(), WITH_TABS, "a"), INPUT_CSV_OPTIONS_MISMATCH);
    job.rejects(stream(WITH_TABS, Map.of(), "b"), OUTPUT_CSV_OPTIONS_MISMATCH);
    job.passes(stream(WITH_TABS, WITH_TABS, "c"));
    assertThat(job.plain().read().options(WITH_TABS).csv(job.out()).count()).isEqualTo(3);
  }

  @Test
  void aReadOfAPathOrATable() {
    job.given(
        "CREATE TABLE t USING csv OPTIONS (sep '|') LOCATION '$D/in' AS SELECT * FROM src.orders");
    job.under(
        input("in", "$D/in", "note string?", "format: csv", "csv: {sep: '|'}"), out("n integer"));
    String copy = "INSERT OVERWRITE DIRECTORY '$OUT' USING parquet SELECT 1 n FROM ";
    job.rejects(copy + "csv.`$D/in`", INPUT_CSV_OPTIONS_MISMATCH);
    job.rejects(copy + "text.`$D/in`", INPUT_FORMAT_MISMATCH);
    job.passes(copy + "t");
    assertThat(job.rows("SELECT * FROM parquet.`$OUT`")).hasSize(3);
  }

  @Test
  void withoutASchemaNoColumnIsChecked() {
    job.strict()
        .under(
            "inputs  - {name: in, location: '$IN/orders'}\n",
            "outputs  - {name: out, location: '$OUT', format: json}\n",
            "rules: [{type: compatibility, mode: backward}]");
    job.rejects(spark -> job.read("orders").write().parquet(job.out()), OUTPUT_FORMAT_MISMATCH);
    job.passes(spark -> job.read("orders").write().json(job.out()));
    assertThat(job.rows("SELECT * FROM json.`$OUT`")).hasSize(3);
  }

  private Job.Code stream(Map<String, String> read, Map<String, String> write, String checkpoint) {
    return spark ->
        spark
            .readStream()
            .schema(ORDERS)
            .options(read)
            .csv(job.fill("$D/in"))
            .writeStream()
            .format("csv")
            .options(write)
            .trigger(Trigger.AvailableNow())
            .option("checkpointLocation", job.fill("$D/offsets/" + checkpoint))
            .start(job.out())
            .awaitTermination();
  }
}
