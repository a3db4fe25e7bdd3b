package com.invaract.sparkadapter.internal.connector.store;

import static com.invaract.sparkadapter.testing.Contracts.input;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.MISSING_INPUT;
import static com.invaract.verification.ViolationType.OUTPUT_LOCATION_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_PARTITIONING_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_SAVE_MODE_MISMATCH;
import static com.invaract.verification.ViolationType.UNVERIFIABLE_WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.spark.bigquery.BigQuerySinkProvider;
import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.verification.notification.NotificationEvent;
import com.mongodb.spark.sql.connector.MongoTableProvider;
import java.util.Map;
import java.util.stream.Stream;
import net.snowflake.spark.snowflake.DefaultSource;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.CreatableRelationProvider;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Spark's ways to reach a store, through stand-ins for a V1 and a V2 connector. */
class StoreConnectorTest {
  private static final String SNOWFLAKE = "net.snowflake.spark.snowflake";
  private static final String MONGODB = MongoTableProvider.class.getName();
  private static final Map<String, String> LOGIN =
      Map.of("sfURL", "acme.example.com", "sfDatabase", "shop", "sfPassword", "hunter2");

  @RegisterExtension final Job job = new Job().interpreted();

  @Test
  void aSaveIsCheckedAndOtherSqlIsRefused() {
    DefaultSource.ROWS_WRITTEN.set(0);
    job.under(
        output("t", "shop.public.orders", "id long", "format: snowflake", "saveMode: append"));

    job.rejects(spark -> toSnowflake("staff").save(), OUTPUT_LOCATION_MISMATCH);
    job.rejects(spark -> toSnowflake("orders").mode("overwrite").save(), OUTPUT_SAVE_MODE_MISMATCH);
    job.rejects(
        spark -> toSnowflake("orders").option("preActions", "DROP TABLE private").save(),
        UNVERIFIABLE_WRITE);
    job.passes(spark -> toSnowflake("orders").save(job.out()));

    assertThat(DefaultSource.ROWS_WRITTEN).hasValue(2);
    assertThat(job.events(NotificationEvent.class))
        .isNotEmpty()
        .allSatisfy(event -> assertThat(event.toJson()).doesNotContain("hunter2", "private"));
  }

  @Test
  void anInsertThroughAViewHasTheOptionsOfItsRelation() {
    String view =
        "CREATE OR REPLACE TEMP VIEW v USING "
            + SNOWFLAKE
            + " OPTIONS (%s); INSERT INTO v SELECT 1";
    job.under(output("t", "sales.orders", "id long"));

    job.rejects(view.formatted("dbtable 'hr.staff'"), OUTPUT_LOCATION_MISMATCH);
    job.rejects(view.formatted("dbtable 'sales.orders', postactions 'CALL x'"), UNVERIFIABLE_WRITE);
    job.passes(view.formatted("dbtable 'sales.orders'"));
  }

  @Test
  void aTableIsAnInputAndAQueryIsOpaque() {
    job.with("rejectOpaqueInputs")
        .under(input("t", "shop.public.orders", "id long"), out("id long"));

    job.rejects(copy(SNOWFLAKE, "dbtable", "staff"), MISSING_INPUT);
    job.rejects(copy(SNOWFLAKE, "query", "SELECT 1"), UNVERIFIABLE_WRITE);
    job.passes(copy(SNOWFLAKE, "dbtable", "orders"));

    job.under(input("t", "mongodb://a/shop/orders", "id long"), out("id long"));
    job.rejects(copy(MONGODB, "connection.uri", "mongodb://b/shop.orders"), MISSING_INPUT);
    job.passes(copy(MONGODB, "spark.mongodb.read.connection.uri", "mongodb://a/shop.orders"));
  }

  @Test
  void aV2WriteAndAStreamAreNamedByTheOptionsForWriting() {
    Map<String, String> options =
        Map.of(
            "database", "shop",
            "spark.mongodb.read.collection", "staff",
            "spark.mongodb.write.collection", "orders",
            "checkpointLocation", job.fill("$D/checkpoint"));
    Job.Code batch =
        spark -> spark.range(1).write().format(MONGODB).options(options).mode("append").save();
    Job.Code stream =
        spark ->
            spark
                .readStream()
                .table("src.orders")
                .writeStream()
                .format(MONGODB)
                .options(options)
                .trigger(Trigger.AvailableNow())
                .start()
                .awaitTermination();

    job.under(output("t", "shop.staff", "id long"));
    job.rejects(batch, OUTPUT_LOCATION_MISMATCH);
    job.rejects(stream, OUTPUT_LOCATION_MISMATCH);
    job.under(output("t", "shop.orders", "id long", "format: mongodb"))
        .passes(batch)
        .passes(stream);
  }

  @Test
  void theFilesFromWhichBigQueryLoadsAStreamAreNoOutput() {
    job.under(output("t", "sales.orders", "id long"))
        .passes(
            spark ->
                spark
                    .readStream()
                    .table("src.orders")
                    .writeStream()
                    .format(BigQuerySinkProvider.class.getName())
                    .option("table", "sales.orders")
                    .option("temporaryGcsBucket", job.out())
                    .option("checkpointLocation", job.fill("$D/checkpoint"))
                    .trigger(Trigger.AvailableNow())
                    .start()
                    .awaitTermination());
    assertThat(job.rows("SELECT id FROM parquet.`$OUT`")).hasSize(3);
  }

  @Test
  void theSessionsSettingsSupplyWhatTheOptionsLeaveOut() {
    job.set("spark.datasource.bigquery.parentProject", "shop")
        .set("spark.cassandra.connection.host", "a");
    SparkSession.setActiveSession(job.plain());
    Options options =
        Options.of(Map.of("table", "orders", "dataset", "sales", "keyspace", "sales"));

    assertThat(Stream.of(Store.BIGQUERY, Store.CASSANDRA))
        .extracting(store -> store.datasets(options, Store.Access.WRITE).get(0).location())
        .containsExactly("bigquery://shop/sales/orders", "cassandra://a/sales/orders");
  }

  @Test
  void anOverwriteOfBigQueryHasTheScopeThatItsOptionsGive() {
    job.under(
        output("t", "bigquery://shop/sales/orders", "id long", "partitionOverwriteMode: dynamic"));
    DataFrameWriter<Long> writer =
        job.spark().range(1).write().format(BigQuerySource.class.getName()).mode("overwrite");

    job.rejects(spark -> writer.save("shop:sales.orders"), OUTPUT_PARTITIONING_MISMATCH);
    writer.option("spark.sql.sources.partitionOverwriteMode", "DYNAMIC");
    job.passes(spark -> writer.save("shop:sales.orders"));
  }

  /** Known by its short name alone. It stores nothing. */
  public static final class BigQuerySource
      implements CreatableRelationProvider, DataSourceRegister {
    @Override
    public String shortName() {
      return "bigquery";
    }

    @Override
    public BaseRelation createRelation(
        SQLContext context,
        SaveMode mode,
        scala.collection.immutable.Map<String, String> options,
        Dataset<Row> rows) {
      return new DefaultSource().createRelation(context, options);
    }
  }

  private DataFrameWriter<Long> toSnowflake(String table) {
    return job.spark()
        .range(2)
        .write()
        .format(SNOWFLAKE)
        .options(LOGIN)
        .option("dbtable", table)
        .mode("append");
  }

  private Job.Code copy(String format, String key, String value) {
    return spark ->
        spark
            .read()
            .format(format)
            .options(LOGIN)
            .option(key, value)
            .load()
            .write()
            .mode("append")
            .json(job.out());
  }
}
