package com.invaract.sparkadapter.testing;

import com.invaract.verification.notification.testing.Conditions;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A Kafka broker in this JVM, for one test class. */
public final class Broker implements BeforeAllCallback, AfterAllCallback {
  private String address;
  private KafkaRaftServer server;

  public String address() {
    return address;
  }

  @Override
  public void beforeAll(ExtensionContext context) throws IOException {
    Path folder = Files.createTempDirectory(TestSpark.root(), "kafka");
    String controller = "127.0.0.1:" + Conditions.closedPort();
    address = "127.0.0.1:" + Conditions.closedPort();
    Path file =
        Files.writeString(
            folder.resolve("server.properties"),
            """
   process.roles=broker,controller
   node.id=1
   controller.quorum.voters=1@%2$s
   controller.listener.names=CONTROLLER
   listeners=PLAINTEXT://%1$s,CONTROLLER://%2$s
   log.dirs=%3$s/data
   log.cleaner.enable=false
   controlled.shutdown.enable=false
   """
                .formatted(address, controller, folder));
    StorageTool.execute(
        new String[] {
          "format", "-c", file.toString(), "-t", "a" + Uuid.randomUuid().toString().substring(1)
        },
        new PrintStream(OutputStream.nullOutputStream()));
    server =
        new KafkaRaftServer(
            KafkaConfig.fromProps(Utils.loadProps(file.toString()), false), Time.SYSTEM);
    server.startup();
  }

  @Override
  public void afterAll(ExtensionContext context) {
    server.shutdown();
    server.awaitShutdown();
  }
}
