package com.invaract.sparkadapter;

import static com.invaract.sparkadapter.testing.Contracts.output;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.testing.Broker;
import com.invaract.sparkadapter.testing.Contracts;
import com.invaract.sparkadapter.testing.Jvm;
import com.invaract.verification.notification.testing.Checkout;
import com.invaract.verification.notification.testing.EventSchema;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The Kafka sink's jar beside the adapter's, on a Spark that has no Kafka client. */
class KafkaSinkIT {
  @RegisterExtension static final Broker BROKER = new Broker();

  @TempDir Path folder;

  @Test
  void aJobThatNeverStopsSparkStillDeliversItsEvents() throws Exception {
    String name =
        Path.of(Jvm.adapterJar())
            .getFileName()
            .toString()
            .replaceFirst("spark-adapter_2.\\d+", "notification-kafka");
    Files.writeString(
        folder.resolve("contract.yaml"), Contracts.of(output("ids", "lake/ids", "id long")));
    Files.writeString(
        folder.resolve("notify.properties"),
        """
   sink.enabled=true
   sink.class=com.invaract.verification.notification.kafka.KafkaNotificationSink
   sink.property.topic=events
   sink.property.bootstrap.servers="""
            + BROKER.address());

    Jvm job =
        Jvm.submitSql(
            folder,
            Jvm.plainSpark(Path.of("target")),
            List.of(
                "--jars="
                    + Jvm.adapterJar()
                    + ","
                    + Checkout.file("notification-kafka/target/" + name),
                "--conf=" + Jvm.EXTENSION,
                "--conf=spark.invaract.contract=contract.yaml",
                "--conf=spark.invaract.notifyConfig=notify.properties"),
            "INSERT OVERWRITE DIRECTORY '"
                + folder
                + "/lake/ids' USING json SELECT * FROM range(2)");

    assertThat(job.status()).as(job.output()).isZero();
    List<String> types = new ArrayList<>();
    try (KafkaConsumer<String, String> consumer =
        new KafkaConsumer<>(
            Map.of("bootstrap.servers", BROKER.address(), "auto.offset.reset", "earliest"),
            new StringDeserializer(),
            new StringDeserializer())) {
      consumer.assign(List.of(new TopicPartition("events", 0)));
      consumer
          .poll(Duration.ofSeconds(30))
          .forEach(
              record -> types.add(EventSchema.valid(record.value()).get("eventType").asText()));
    }
    assertThat(types).as(job.output()).containsExactlyInAnyOrder("CONTRACT_VALIDATION", "WRITE");
  }
}
