package com.invaract.verification.notification.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.verification.notification.testing.Conditions;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.utils.Time;

/**
 * A real broker in this JVM, with one open listener and one that asks for a password or a token.
 */
final class Broker implements AutoCloseable {
  static final String LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule required ";
  static final String TOKEN_LOGIN =
      "org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required unsecuredLoginStringClaim_sub=\"etl\";";

  final String address = "127.0.0.1:" + Conditions.closedPort();
  final String saslAddress = "127.0.0.1:" + Conditions.closedPort();

  private final KafkaRaftServer server;

  Broker(Path dir) throws IOException {
    String controller = "127.0.0.1:" + Conditions.closedPort();
    String text =
        String.join(
            "\n",
            "process.roles=broker,controller",
            "node.id=1",
            "controller.quorum.voters=1@" + controller,
            "controller.listener.names=CONTROLLER",
            "listeners=PLAINTEXT://"
                + address
                + ",SASL_PLAINTEXT://"
                + saslAddress
                + ",CONTROLLER://"
                + controller,
            "listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT",
            "sasl.enabled.mechanisms=PLAIN,OAUTHBEARER",
            "listener.name.sasl_plaintext.oauthbearer.sasl.jaas.config=" + TOKEN_LOGIN,
            "listener.name.sasl_plaintext.plain.sasl.jaas.config="
                + LOGIN
                + "user_etl=\"hunter2\";",
            "log.dirs=" + dir.resolve("data"),
            "log.cleaner.enable=false",
            "controlled.shutdown.enable=false");
    Path file = Files.writeString(dir.resolve("server.properties"), text);
    String[] format = {
      "format", "-c", file.toString(), "-t", "a" + Uuid.randomUuid().toString().substring(1)
    };
    assertThat(StorageTool.execute(format, new PrintStream(OutputStream.nullOutputStream())))
        .isZero();
    Properties properties = new Properties();
    properties.load(new StringReader(text));
    server = new KafkaRaftServer(KafkaConfig.fromProps(properties, false), Time.SYSTEM);
    server.startup();
  }

  /** All of a topic, read with the unrelocated client that a job would have. */
  List<ConsumerRecord<String, String>> records(String topic) {
    try (KafkaConsumer<String, String> consumer =
        new KafkaConsumer<>(
            Map.of("bootstrap.servers", address, "auto.offset.reset", "earliest"),
            new StringDeserializer(),
            new StringDeserializer())) {
      TopicPartition partition = new TopicPartition(topic, 0);
      consumer.assign(List.of(partition));
      long end = consumer.endOffsets(List.of(partition)).get(partition);
      List<ConsumerRecord<String, String>> records = new ArrayList<>();
      while (consumer.position(partition) < end) {
        consumer.poll(Duration.ofMillis(100)).forEach(records::add);
      }
      return records;
    }
  }

  /** Logs in with the unrelocated client that a job would have. */
  Set<String> topicsSeenWithAToken() {
    try (KafkaConsumer<String, String> consumer =
        new KafkaConsumer<>(
            Map.of(
                "bootstrap.servers",
                saslAddress,
                "security.protocol",
                "SASL_PLAINTEXT",
                "sasl.mechanism",
                "OAUTHBEARER",
                "sasl.jaas.config",
                TOKEN_LOGIN),
            new StringDeserializer(),
            new StringDeserializer())) {
      return consumer.listTopics().keySet();
    }
  }

  @Override
  public void close() {
    server.shutdown();
    server.awaitShutdown();
  }
}
