package com.invaract.sparkadapter.internal.connector;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.in;
import static com.invaract.sparkadapter.testing.Contracts.input;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.OUTPUT_LOCATION_MISMATCH;
import static com.invaract.verification.ViolationType.UNDECLARED_INPUT;
import static com.invaract.verification.ViolationType.UNVERIFIABLE_WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.invaract.sparkadapter.testing.Broker;
import com.invaract.sparkadapter.testing.Job;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Kafka as a source and a sink, on a broker in this JVM. */
class KafkaTest {
  @RegisterExtension static final Broker BROKER = new Broker();

  @RegisterExtension final Job job = new Job().interpreted().with("rejectUndeclaredInputs");

  @Test
  void batchesAndStreamsAreHeldToTheirTopics() {
    job.under(in("orders"), output("t", topic("a"), "value string"));
    job.rejects(batch("b", "true"), OUTPUT_LOCATION_MISMATCH);
    job.rejects(stream("b", "true"), OUTPUT_LOCATION_MISMATCH);
    job.passes(batch("a", "true")).passes(stream("a", "true"));
    assertThat(records(job.plain(), "a").count()).isEqualTo(6);

    Job.Code copy = spark -> records(spark, "a").select("value").write().parquet(job.out());
    job.under(out("value binary")).rejects(copy, UNDECLARED_INPUT);
    job.under(input("t", topic("a"), "value binary"), out("value binary")).passes(copy);
  }

  @Test
  void noRecordOfABatchWithABadRowIsSent() {
    job.with("runtimeDataQuality")
        .under(
            in("orders"),
            output("t", topic("g"), "value string {constraints: [{type: oneOf, values: [1, 2]}]}"));
    job.passes(batch("g", "id = 1")).passes(stream("g", "id = 2"));

    assertThat(List.of(batch("g", "true"), stream("g", "true")))
        .allSatisfy(
            bad ->
                assertThat(Job.rejection(catchThrowable(() -> job.passes(bad))))
                    .hasMessageContaining("RUNTIME_DATA_QUALITY_VIOLATION"));
    assertThat(records(job.plain(), "g").count()).isEqualTo(2);
  }

  @Test
  void aConstantTopicColumnNamesTheTopicUnderLaterSteps() {
    job.under(in("orders"), output("t", topic("c"), "value string"));
    job.rejects(byColumn("'d'"), OUTPUT_LOCATION_MISMATCH);
    job.rejects(byColumn("if(id = 1, 'c', 'd')"), UNVERIFIABLE_WRITE);
    job.passes(byColumn("'c'"));
    assertThat(records(job.plain(), "c").count()).isEqualTo(2);
  }

  private Job.Code byColumn(String topic) {
    return spark ->
        job.read("orders")
            .selectExpr("string(id) value", topic + " name")
            .where("value <> '1'")
            .withColumnRenamed("name", "topic")
            .limit(5)
            .write()
            .format("kafka")
            .option("kafka.bootstrap.servers", BROKER.address())
            .save();
  }

  private Job.Code batch(String topic, String condition) {
    return spark ->
        job.read("orders")
            .where(condition)
            .selectExpr("string(id) value")
            .write()
            .format("kafka")
            .options(options("topic", topic))
            .save();
  }

  private Job.Code stream(String topic, String condition) {
    return spark ->
        spark
            .readStream()
            .schema(ORDERS)
            .parquet(job.fill("$IN/orders"))
            .where(condition)
            .selectExpr("string(id) value")
            .writeStream()
            .format("kafka")
            .options(options("topic", topic))
            .option("checkpointLocation", job.fill("$D/offsets" + condition.length()))
            .trigger(Trigger.AvailableNow())
            .start()
            .awaitTermination();
  }

  private static Dataset<Row> records(SparkSession spark, String topic) {
    return spark.read().format("kafka").options(options("subscribe", topic)).load();
  }

  private static Map<String, String> options(String key, String topic) {
    return Map.of("kafka.bootstrap.servers", BROKER.address(), key, topic);
  }

  private static String topic(String name) {
    return "kafka://" + BROKER.address() + "/" + name;
  }
}
