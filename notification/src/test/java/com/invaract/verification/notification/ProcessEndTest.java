package com.invaract.verification.notification;

import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.verification.notification.testing.Conditions;
import com.invaract.verification.notification.testing.EventSchema;
import com.invaract.verification.notification.testing.Events;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What only a JVM that really ends can show. */
class ProcessEndTest {
  @TempDir Path dir;

  @ParameterizedTest
  @EnumSource(names = {"FLUSH", "FLUSH_IN_SHUTDOWN_HOOK"})
  void requestsInFlightEndInTheDeadLetter(ChildJob.Ending ending) throws Exception {
    try (Receiver receiver = Receiver.hanging()) {
      ChildJob.assertEndsWell(ChildJob.start(http(receiver.url()), 10, ending));
    }
    assertThat(EventSchema.idsIn(dir.resolve("dead")))
        .hasSameElementsAs(Events.idsOf(Events.writes(10)));
  }

  @Test
  void aJobThatNeverFlushesLosesNothing() throws Exception {
    try (Receiver receiver = Receiver.answering(204)) {
      ChildJob.assertEndsWell(ChildJob.start(http(receiver.url()), 10, ChildJob.Ending.NO_FLUSH));
      assertThat(
              Stream.concat(
                  receiver.ids().stream(), EventSchema.idsIn(dir.resolve("dead")).stream()))
          .hasSameElementsAs(Events.idsOf(Events.writes(10)));
    }
  }

  @Test
  void tenThousandEventsForADeadEndpointFitASmallHeap() throws Exception {
    ChildJob.assertEndsWell(
        ChildJob.start(
            http("http://127.0.0.1:" + Conditions.closedPort()), 10_000, ChildJob.Ending.FLUSH));

    assertThat(new HashSet<>(EventSchema.idsIn(dir.resolve("dead")))).hasSize(10_000);
    assertThat(Files.readAllLines(dir.resolve("job.log"))).hasSizeBetween(1, 30);
  }

  @Test
  void twoJvmsAppendToOneFileWithoutTearingALine() throws Exception {
    Path config =
        Files.writeString(
            dir.resolve("notify.properties"),
            Sinks.text("FileNotificationSink", "path=" + dir.resolve("new/events")));
    Process first = ChildJob.start(config, 3000, ChildJob.Ending.FLUSH);
    Process second = ChildJob.start(config, 3000, ChildJob.Ending.FLUSH);
    ChildJob.assertEndsWell(first);
    ChildJob.assertEndsWell(second);

    Map<String, Long> copies =
        Files.readAllLines(dir.resolve("new/events")).stream()
            .collect(Collectors.groupingBy(line -> line, Collectors.counting()));
    assertThat(new HashSet<>(copies.values())).containsExactly(2L);
    assertThat(EventSchema.ids(copies.keySet())).hasSize(3000);
  }

  private Path http(String url) throws IOException {
    return Files.writeString(
        dir.resolve("notify.properties"),
        Sinks.text(
            "HttpNotificationSink",
            "url=" + url,
            "timeoutMs=600000",
            "deadLetter.path=" + dir.resolve("dead")));
  }
}
