package com.invaract.beam.internal.io;

import static com.invaract.beam.testing.BeamJob.input;
import static com.invaract.beam.testing.BeamJob.output;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT_FIELD;
import static com.invaract.verification.ViolationType.OUTPUT_FIELD_TYPE_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_LOCATION_MISMATCH;
import static com.invaract.verification.ViolationType.UNDECLARED_INPUT;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.beam.testing.BeamJob;
import com.invaract.beam.testing.Orders;
import com.invaract.verification.notification.testing.Conditions;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.io.kafka.KafkaIO;
import org.apache.beam.sdk.managed.Managed;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.Values;
import org.apache.beam.sdk.values.KV;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class KafkaIosTest {
  private static String servers;
  private static KafkaRaftServer broker;

  @RegisterExtension final BeamJob job = new BeamJob();

  @BeforeAll
  static void startBroker(@TempDir Path folder) throws IOException {
    servers = "127.0.0.1:" + Conditions.closedPort();
    String settings =
        """
        process.roles=broker,controller
        node.id=1
        controller.quorum.voters=1@127.0.0.1:%2$s
        controller.listener.names=CONTROLLER
        listeners=PLAINTEXT://%1$s,CONTROLLER://127.0.0.1:%2$s
        log.dirs=%3$s/data
        log.cleaner.enable=false
        controlled.shutdown.enable=false
        """;
    String file =
        Files.writeString(
                folder.resolve("server.properties"),
                settings.formatted(servers, Conditions.closedPort(), folder))
            .toString();
    StorageTool.execute(
        new String[] {"format", "-c", file, "-t", Uuid.ONE_UUID.toString()},
        new PrintStream(OutputStream.nullOutputStream()));
    broker = new KafkaRaftServer(KafkaConfig.fromProps(Utils.loadProps(file), false), Time.SYSTEM);
    broker.startup();
  }

  @AfterAll
  static void stopBroker() {
    broker.shutdown();
    broker.awaitShutdown();
  }

  private static String topic(String name) {
    return "kafka://" + servers + "/" + name;
  }

  private static KafkaIO.Write<String, String> write() {
    return KafkaIO.<String, String>write()
        .withBootstrapServers(servers)
        .withTopic("orders")
        .withKeySerializer(StringSerializer.class)
        .withValueSerializer(StringSerializer.class)
        .withProducerConfigUpdates(Map.of("ssl.key.password", "hunter2"));
  }

  private Consumer<Pipeline> reading(UnaryOperator<KafkaIO.Read<String, String>> topics) {
    KafkaIO.Read<String, String> read =
        KafkaIO.<String, String>read()
            .withBootstrapServers(servers)
            .withMaxNumRecords(1)
            .withKeyDeserializer(StringDeserializer.class)
            .withValueDeserializer(StringDeserializer.class)
            .withConsumerConfigUpdates(
                Map.of("auto.offset.reset", "earliest", "ssl.key.password", "hunter2"));
    return p ->
        p.apply(topics.apply(read).withoutMetadata())
            .apply(Values.create())
            .apply(TextIO.write().to(job.out() + "/part"));
  }

  @Test
  void onlyAWriteThatPassesReachesTheTopic() throws IOException {
    job.under(output(topic("orders"), "key string, value binary"));
    assertThat(
            job.rejects(
                p -> p.apply(Create.of("rejected")).apply(write().values()),
                MISSING_OUTPUT_FIELD,
                OUTPUT_FIELD_TYPE_MISMATCH))
        .hasMessageNotContaining("hunter2");

    job.under(output(topic("orders"), "key string!, value string!", "saveMode: append"))
        .passes(p -> p.apply(Create.of(KV.of("k", "passed"))).apply(write()));
    job.under(input(topic("orders"), "key binary, value string, offset long"), output("$OUT", ""))
        .with("rejectUndeclaredFields")
        .passes(reading(read -> read.withTopic("orders")));

    assertThat(job.written()).containsExactly("passed");
    assertThat(job.events().toString()).doesNotContain("hunter2");
  }

  @Test
  void eachTopicOfAReadIsAnInput() {
    job.under(input(topic("a"), ""), output("$OUT", ""))
        .with("checkOnly", "rejectUndeclaredInputs");

    assertThat(job.rejects(reading(read -> read.withTopics(List.of("a", "b"))), UNDECLARED_INPUT))
        .hasMessageContaining(topic("b"));
    assertThat(job.rejects(reading(read -> read.withTopicPattern("a.*")), UNDECLARED_INPUT))
        .hasMessageContaining("a pattern");
  }

  @Test
  void aManagedWriteIsSeenThrough() {
    Consumer<Pipeline> code =
        p ->
            Orders.rows(p)
                .apply(
                    Managed.write(Managed.KAFKA)
                        .withConfig(
                            Map.of(
                                "bootstrap_servers",
                                servers,
                                "topic",
                                "orders",
                                "format",
                                "JSON")));

    job.with("checkOnly").under(output(topic("orders"), "value binary")).passes(code);
    job.under(output(topic("other"), "")).rejects(code, OUTPUT_LOCATION_MISMATCH, MISSING_OUTPUT);
  }
}
