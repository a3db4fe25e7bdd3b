package com.invaract.verification.notification;

import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.verification.notification.testing.Conditions;
import com.invaract.verification.notification.testing.EventDocs;
import com.invaract.verification.notification.testing.Events;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.TestAbortedException;

class EventDocsTest {
  @TempDir Path dir;

  /** The other two sinks' modules check theirs. */
  @Test
  void theConfigurationsBuild() throws IOException {
    EventDocs.assertConfigurationsBuild(
        text -> !text.contains("Kafka") && !text.contains("HadoopFs"));
  }

  @Test
  void theJavaCompiles() throws IOException {
    Path source = Files.writeString(dir.resolve("Pager.java"), EventDocs.blocks("java").get(0));

    Sinks.compile(source);
  }

  @Test
  void theReceiverRecomputesEveryIdAndDropsDuplicates() throws Exception {
    int port = Conditions.closedPort();
    List<NotificationEvent> events = new ArrayList<>(Events.all());
    events.add(EventJsonTest.awkward());
    Process receiver = python(EventDocs.blocks("python").get(0), port);
    try {
      Conditions.eventually(() -> isListening(port));
      NotificationSink sink =
          Sinks.of("HttpNotificationSink", "url=http://127.0.0.1:" + port, "timeoutMs=60000");
      Stream.concat(events.stream(), events.stream()).forEach(sink::publish);
      sink.flush(Conditions.PATIENCE_MS);
    } finally {
      receiver.destroy();
    }
    assertThat(Files.readAllLines(dir.resolve("out")))
        .containsExactlyInAnyOrderElementsOf(Events.idsOf(events));
  }

  private Process python(String script, int port) {
    try {
      return new ProcessBuilder("python3", "-c", script, String.valueOf(port))
          .redirectOutput(dir.resolve("out").toFile())
          .redirectError(ProcessBuilder.Redirect.DISCARD)
          .start();
    } catch (IOException e) {
      throw new TestAbortedException("python3 is not installed", e);
    }
  }

  private static boolean isListening(int port) {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException e) {
      return false;
    }
  }
}
