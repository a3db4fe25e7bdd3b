package com.invaract.sparkadapter;

import static com.invaract.sparkadapter.testing.Contracts.output;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.testing.Contracts;
import com.invaract.sparkadapter.testing.Jvm;
import java.io.File;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The Connect server of each Spark with the extension, and Spark 4's client in another JVM that has
 * none.
 */
class ConnectIT {
  private static final Path TARGET = Path.of("target").toAbsolutePath();

  /** Compiled where it runs, against the client's own SparkSession. */
  private static final String CLIENT =
      """
      import org.apache.spark.sql.SparkSession;

      public class Client {
        public static void main(String[] args) {
          SparkSession spark = SparkSession.builder().remote(args[0]).getOrCreate();
          spark.range(7, 8).write().json(args[1]);
          try {
            spark.range(1).selectExpr(args[2].split(", ")).write().mode("overwrite").json(args[1]);
          } catch (Exception e) {
            System.out.println("Stopped: " + e.getMessage());
          }
          System.out.println("Left: " + spark.read().json(args[1]).head());
          System.exit(0);
        }
      }
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"target", "../target"})
  void theClientsBreakingWriteIsStoppedAndItSeesTheFindings(String module) throws Exception {
    Files.writeString(
        folder.resolve("contract.yaml"), Contracts.of(output("ids", "lake/ids", "id long")));
    Files.writeString(folder.resolve("Client.java"), CLIENT);
    // So many long names that the plan alone fills what Connect lets through.
    String breaking =
        IntStream.range(0, 12).mapToObj(i -> "1 AS " + "c".repeat(200) + i).collect(joining(", "));
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }

    try (Jvm server = server(Path.of(module).toAbsolutePath().normalize(), port)) {
      Jvm client =
          Jvm.start(
              folder,
              clientClasspath(),
              List.of("Client.java", "sc://127.0.0.1:" + port, folder + "/lake/ids", breaking));

      assertThat(client.status()).as(client.output() + server.output()).isZero();
      assertThat(client.output())
          .containsPattern("Stopped: .*Contract test@1.0.0 is broken by a write to")
          .contains("[MISSING_OUTPUT_FIELD] output 'ids' lacks the required field 'id'")
          .contains("Left: [7]");
    }
  }

  private Jvm server(Path target, int port) throws Exception {
    String jar = target.resolve("connect/server.jar").toString();
    List<String> classpath = new ArrayList<>(Jvm.plainSpark(target));
    classpath.add(jar);
    String name = Path.of(Jvm.adapterJar()).getFileName().toString();
    Path adapter = target.resolve(target.equals(TARGET) ? name : name.replace("_2.13", "_2.12"));
    Jvm server =
        Jvm.submit(
            folder,
            classpath,
            List.of(
                "--jars=" + adapter,
                "--conf=" + Jvm.EXTENSION,
                "--conf=spark.invaract.contract=contract.yaml",
                "--conf=spark.connect.grpc.binding.address=127.0.0.1",
                "--conf=spark.connect.grpc.binding.port=" + port,
                "--class=org.apache.spark.sql.connect.service.SparkConnectServer",
                jar));
    for (int i = 0; !server.output().contains("Spark Connect server started"); i++) {
      if (i == 1200 || !server.process().isAlive()) {
        server.close();
        throw new AssertionError("did not start: " + server.output());
      }
      Thread.sleep(200);
    }
    return server;
  }

  private static List<String> clientClasspath() throws Exception {
    List<String> classpath = new ArrayList<>(Jvm.plainSpark(TARGET));
    classpath.removeIf(jar -> new File(jar).getName().matches("spark-(sql|catalyst)_.*"));
    classpath.add(0, TARGET.resolve("connect/client.jar").toString());
    return classpath;
  }
}
