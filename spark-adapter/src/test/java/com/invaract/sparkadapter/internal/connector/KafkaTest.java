package com.invaract.sparkadapter.internal.connector;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.in;
import static com.invaract.sparkadapter.testing.Contracts.input;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.OUTPUT_LOCATION_MISMATCH;
import static com.invaract.verification.ViolationType.UNDECLARED_INPUT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.TestSpark;
import com.invaract.verification.notification.testing.Conditions;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Kafka as a source and a sink, on a broker in this JVM. */
class KafkaTest {
  private static String address;
  private static KafkaRaftServer broker;

  @RegisterExtension final Job job = new Job().interpreted().with("rejectUndeclaredInputs");

  @BeforeAll
  static void start() throws IOException {
    address = "127.0.0.1:" + Conditions.closedPort();
    String controller = "127.0.0.1:" + Conditions.closedPort();
    Path file =
        Files.writeString(
            TestSpark.root().resolve("kafka.properties"),
            """
   process.roles=broker,controller
   node.id=1
   controller.quorum.voters=1@%2$s
   controller.listener.names=CONTROLLER
   listeners=PLAINTEXT://%1$s,CONTROLLER://%2$s
   log.dirs=%3$s/kafka
   log.cleaner.enable=false
   controlled.shutdown.enable=false
   """
                .formatted(address, controller, TestSpark.root()));
    StorageTool.execute(
        new String[] {
          "format", "-c", file.toString(), "-t", "a" + Uuid.randomUuid().toString().substring(1)
        },
        new PrintStream(OutputStream.nullOutputStream()));
    broker =
        new KafkaRaftServer(
            KafkaConfig.fromProps(
                org.apache.kafka.common.utils.Utils.loadProps(file.toString()), false),
            Time.SYSTEM);
    broker.startup();
  }

  @AfterAll
  static void stop() {
    broker.shutdown();
    broker.awaitShutdown();
  }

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
            .option("checkpointLocation", job.fill("$D/data/offsets" + condition.length()))
            .trigger(Trigger.AvailableNow())
            .start()
            .awaitTermination();
  }

  private static Dataset<Row> records(SparkSession spark, String topic) {
    return spark.read().format("kafka").options(options("subscribe", topic)).load();
  }

  private static Map<String, String> options(String key, String topic) {
    return Map.of("kafka.bootstrap.servers", address, key, topic);
  }

  private static String topic(String name) {
    return "kafka://" + address + "/" + name;
  }
}
