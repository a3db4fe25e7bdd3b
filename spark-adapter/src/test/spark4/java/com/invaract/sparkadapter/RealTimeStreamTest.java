package com.invaract.sparkadapter;

import static com.invaract.sparkadapter.testing.Contracts.output;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.invaract.sparkadapter.testing.Broker;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.SinceSpark;
import java.util.Map;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@SinceSpark("4.1")
class RealTimeStreamTest {
  @RegisterExtension static final Broker BROKER = new Broker();
  @RegisterExtension final Job job = new Job().interpreted();

  @Test
  void theGuardLetsGoodRowsThroughAndStopsAtABadOne() {
    job.plain()
        .sql("SELECT * FROM VALUES '1', '2', '3' AS t(value)")
        .coalesce(1)
        .write()
        .format("kafka")
        .options(options("topic", "in"))
        .save();
    job.with("runtimeDataQuality")
        .under(
            output(
                "t",
                "kafka://" + BROKER.address() + "/out",
                "value string {constraints: [{type: oneOf, values: [1, 2]}]}"));

    Throwable end = catchThrowable(() -> job.passes(spark -> copy().awaitTermination(60_000)));

    assertThat(Job.rejection(end)).hasMessageContaining("has the value '3'");
    assertThat(
            job.plain()
                .read()
                .format("kafka")
                .options(options("subscribe", "out"))
                .load()
                .selectExpr("string(value)")
                .as(Encoders.STRING())
                .collectAsList())
        .containsExactly("1", "2");
  }

  private StreamingQuery copy() throws Exception {
    return job.spark()
        .readStream()
        .format("kafka")
        .options(options("subscribe", "in"))
        .option("startingOffsets", "earliest")
        .load()
        .selectExpr("string(value) value")
        .writeStream()
        .format("kafka")
        .options(options("topic", "out"))
        .option("checkpointLocation", job.fill("$D/offsets"))
        .outputMode("update")
        .trigger(Trigger.RealTime("1 minute"))
        .start();
  }

  private static Map<String, String> options(String key, String topic) {
    return Map.of("kafka.bootstrap.servers", BROKER.address(), key, topic);
  }
}
