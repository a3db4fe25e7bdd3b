package com.invaract.verification.notification.spi.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.verification.notification.NotificationEvent;
import com.invaract.verification.notification.spi.EventDestination;
import com.invaract.verification.notification.spi.RetryPolicy;
import com.invaract.verification.notification.spi.SinkSettings;
import com.invaract.verification.notification.testing.CapturedLog;
import com.invaract.verification.notification.testing.Conditions;
import com.invaract.verification.notification.testing.EventSchema;
import com.invaract.verification.notification.testing.Events;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeliveryQueueTest {
  @RegisterExtension final CapturedLog log = new CapturedLog();
  @TempDir Path dir;

  private final Set<String> delivered = ConcurrentHashMap.newKeySet();
  private final Set<Thread> senders = ConcurrentHashMap.newKeySet();

  @Test
  void idleThreadsEndAndNewOnesStartOnDemand() throws Exception {
    DeliveryQueue<NotificationEvent> queue = queue(this::accept, 5);
    for (NotificationEvent event : Events.writes(3)) {
      queue.publish(event);
      Conditions.eventually(
          () -> delivered.contains(event.eventId()) && senders.stream().noneMatch(Thread::isAlive));
    }
    assertThat(senders).hasSize(3);
  }

  @Test
  void anInterruptedFlushStillSavesWhatIsLeft() throws Exception {
    DeliveryQueue<NotificationEvent> queue =
        queue(event -> new EventDestination.Retry("busy", Long.MAX_VALUE), 5);
    Events.writes(5).forEach(queue::publish);
    Thread.currentThread().interrupt();
    queue.flush(Long.MAX_VALUE);

    assertThat(Thread.interrupted()).isTrue();
    assertThat(EventSchema.idsIn(dir.resolve("dead")))
        .containsExactlyInAnyOrderElementsOf(Events.idsOf(Events.writes(5)));
  }

  @Test
  void anErrorThatEndsAThreadLosesNoEvent() throws Exception {
    DeliveryQueue<NotificationEvent> queue =
        queue(
            event -> {
              throw new StackOverflowError();
            },
            5);
    queue.publish(Events.write(1));
    queue.flush(Conditions.PATIENCE_MS);

    assertThat(EventSchema.idsIn(dir.resolve("dead"))).containsExactly(Events.write(1).eventId());
  }

  @Test
  void publishersThatRaceWithFlushesLoseNoEvent() throws Exception {
    DeliveryQueue<NotificationEvent> queue =
        queue(
            event ->
                event.eventId().startsWith("0")
                    ? new EventDestination.Refused("no")
                    : accept(event),
            1);
    List<NotificationEvent> events = Events.writes(2000);
    IntStream.range(0, events.size())
        .parallel()
        .forEach(
            n -> {
              queue.publish(events.get(n));
              if (n % 50 == 0) {
                queue.flush(n % 100);
              }
            });
    queue.flush(Conditions.PATIENCE_MS);

    Set<String> settled = new HashSet<>(delivered);
    settled.addAll(EventSchema.idsIn(dir.resolve("dead")));
    assertThat(settled).isEqualTo(Set.copyOf(Events.idsOf(events)));
  }

  @ParameterizedTest
  @CsvSource({"1,0,200", "2,0,400", "3,1000,1000", "3,500,800", "1,60000,5000", "2000,0,5000"})
  void backoffGrowsUpToItsLimit(int attempt, long askedMs, long waitMs) {
    assertThat(RetryPolicy.from(new SinkSettings(Map.of())).waitMs(attempt, askedMs))
        .isEqualTo(waitMs);
  }

  private EventDestination.SendResult accept(NotificationEvent event) {
    senders.add(Thread.currentThread());
    delivered.add(event.eventId());
    return EventDestination.SendResult.DELIVERED;
  }

  private DeliveryQueue<NotificationEvent> queue(
      EventDestination.Connection<NotificationEvent> connection, long idleMs) {
    EventDestination<NotificationEvent> destination =
        new EventDestination<>() {
          @Override
          public String name() {
            return "the test";
          }

          @Override
          public Connection<NotificationEvent> open() {
            return connection;
          }
        };
    SinkSettings settings =
        new SinkSettings(Map.of("deadLetter.path", dir.resolve("dead").toString()));
    return new DeliveryQueue<>(
        destination, DeadLetterStore.from(settings, "the test"), settings, 4, 100, idleMs);
  }
}
