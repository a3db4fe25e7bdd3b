package com.invaract.verification.notification;

import static com.invaract.verification.notification.ContractValidationEvent.Status.FAILED;
import static com.invaract.verification.notification.ContractValidationEvent.Status.PASSED;
import static com.invaract.verification.notification.ContractValidationEvent.Status.WARNED;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.verification.notification.spi.SinkThreads;
import com.invaract.verification.notification.spi.delivery.SafeSink;
import com.invaract.verification.notification.testing.CapturedLog;
import com.invaract.verification.notification.testing.Conditions;
import com.invaract.verification.notification.testing.EventSchema;
import com.invaract.verification.notification.testing.Events;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComposedSinksTest {
  @RegisterExtension final CapturedLog log = new CapturedLog();
  @TempDir Path dir;

  private final List<NotificationEvent> seen = new ArrayList<>();
  private final NotificationSink recorder =
      event -> {
        EventSchema.valid(event.toJson());
        seen.add(event);
      };

  @Test
  void aSinkThatThrowsCostsOneLineWithoutCredentials() {
    NotificationSink sink = Sinks.of("Sinks$Throwing");
    sink.publish(Events.write(1));
    sink.flush(1);

    assertThat(log.text())
        .hasLineCount(2)
        .contains("could not publish a WRITE event", "example.com/in", "could not flush")
        .doesNotContain("hunter2");
  }

  @Test
  void aFlushThatHangsIsCutOffAndTheNextSinkIsStillFlushed() {
    Semaphore never = new Semaphore(0);
    AtomicInteger flushes = new AtomicInteger();
    NotificationSink hanging =
        new NotificationSink() {
          @Override
          public void publish(NotificationEvent event) {}

          @Override
          public void flush(long timeoutMs) {
            flushes.incrementAndGet();
            never.acquireUninterruptibly();
          }
        };
    SafeSink.around(new RetryingNotificationSink(hanging, hanging)).flush(1);
    never.release(2);

    assertThat(flushes).hasValue(2);
    assertThat(log.text()).hasLineCount(2).contains("did not end its flush within 1 ms");
  }

  @Test
  void aSinksCallsAndTheThreadsThatTheyStartAreKnown() {
    List<Boolean> known = new CopyOnWriteArrayList<>();
    Runnable look = () -> known.add(SinkThreads.isCurrent());
    ForkJoinPool shared = new ForkJoinPool(1);
    SafeSink.around(
            event -> {
              look.run();
              CompletableFuture.runAsync(look, task -> new Thread(task).start()).join();
              CompletableFuture.runAsync(look, shared).join();
            })
        .publish(Events.write(1));
    look.run();
    shared.shutdown();

    assertThat(known).containsExactly(true, true, false, false);
  }

  @Test
  void fanOutFiltersByStatusAndOutlivesABrokenTarget() throws IOException {
    NotificationSink sink =
        Sinks.of(
            "FanOutNotificationSink",
            "sinks=broken, log ,page,",
            "broken.class=" + Sinks.PACKAGE + "Sinks$Throwing",
            "log.class=" + Sinks.PACKAGE + "LoggingNotificationSink",
            "page.class=" + Sinks.PACKAGE + "FileNotificationSink",
            "page.property.path=" + dir.resolve("page").toUri(),
            "page.statuses=failed, INFERENCE_ERROR");
    List<NotificationEvent> wanted =
        List.of(
            Events.check(FAILED),
            Events.inference(ContractInferenceEvent.Status.INFERENCE_ERROR),
            Events.write(1));
    List<NotificationEvent> unwanted =
        List.of(
            Events.check(PASSED),
            Events.check(WARNED),
            Events.inference(ContractInferenceEvent.Status.INFERRED));
    unwanted.forEach(sink::publish);
    wanted.forEach(sink::publish);
    sink.flush(1);

    assertThat(EventSchema.idsIn(dir.resolve("page"))).isEqualTo(Events.idsOf(wanted));
    assertThat(Stream.concat(wanted.stream(), unwanted.stream()))
        .allSatisfy(event -> assertThat(log.text()).contains(event.toJson()));
  }

  @Test
  void fanOutFlushesEveryTarget() throws IOException {
    try (Receiver up = Receiver.answering(200);
        Receiver failing = Receiver.answering(500)) {
      String http = ".class=" + Sinks.PACKAGE + "HttpNotificationSink";
      NotificationSink sink =
          Sinks.of(
              "FanOutNotificationSink",
              "sinks=a,b",
              "a" + http,
              "b" + http,
              "a.property.url=" + failing.url(),
              "a.property.deadLetter.path=" + dir.resolve("dead"),
              "b.property.url=" + up.url());
      sink.publish(Events.write(1));
      sink.flush(Conditions.PATIENCE_MS);

      assertThat(up.ids()).contains(Events.write(1).eventId());
      assertThat(EventSchema.idsIn(dir.resolve("dead"))).containsExactly(Events.write(1).eventId());
    }
  }

  @Test
  void aSummaryCountsSinceTheLastOne() {
    SummarizingNotificationSink sink = new SummarizingNotificationSink(recorder);
    sink.publishSummary();
    List.of(
            Events.check(PASSED),
            Events.check(PASSED),
            Events.check(FAILED),
            Events.check(WARNED),
            Events.write(1))
        .forEach(sink::publish);
    sink.publishSummary();
    sink.publishSummary();

    assertThat(seen).hasSize(8);
    assertThat(seen.get(0).job()).isNull();
    assertThat(seen.subList(6, 8))
        .usingRecursiveFieldByFieldElementComparatorIgnoringFields("timestamp", "durationMs")
        .containsExactly(
            new JobSummaryEvent(0, Events.JOB, Events.METADATA, 1, 2, 1, 1, 2, 0),
            new JobSummaryEvent(0, Events.JOB, Events.METADATA, 0, 0, 0, 0, 0, 0));
  }

  @Test
  void failureOnlyKeepsFailedChecksAndJobSummaries() {
    Events.all().forEach(new FailureOnlyNotificationSink(recorder)::publish);

    assertThat(seen)
        .extracting(NotificationEvent::eventType)
        .containsExactly("CONTRACT_VALIDATION", "JOB_SUMMARY");
    assertThat(seen.get(0)).isEqualTo(Events.check(FAILED));
  }

  @ParameterizedTest
  @CsvSource({"0,1,0", "2,3,0", "3,3,1"})
  void retryingTriesThreeTimesAndThenUsesTheDeadLetter(
      int failures, int expectedCalls, int deadLetters) {
    AtomicInteger calls = new AtomicInteger();
    NotificationSink flaky =
        event -> {
          if (calls.incrementAndGet() <= failures) {
            throw new IllegalStateException("not now");
          }
        };
    new RetryingNotificationSink(flaky, recorder).publish(Events.write(1));

    assertThat(calls).hasValue(expectedCalls);
    assertThat(seen).hasSize(deadLetters);
  }

  @Test
  void retryingSeesTheFailuresOfASinkFromTheFactory() {
    new RetryingNotificationSink(Sinks.of("Sinks$Throwing"), recorder, 2, 0, 1)
        .publish(Events.write(1));

    assertThat(seen).containsExactly(Events.write(1));
  }

  @Test
  void wrappersPassAFlushOn() throws IOException {
    NotificationSink http =
        Sinks.of(
            "HttpNotificationSink",
            "url=http://127.0.0.1:" + Conditions.closedPort(),
            "retry.maxAttempts=100",
            "deadLetter.path=" + dir.resolve("dead"));
    NotificationSink sink =
        new SummarizingNotificationSink(
            new FailureOnlyNotificationSink(new RetryingNotificationSink(http, recorder)));
    sink.publish(Events.check(FAILED));
    sink.flush(0);

    assertThat(EventSchema.idsIn(dir.resolve("dead")))
        .containsExactly(Events.check(FAILED).eventId());
  }

  @Test
  void aFileSinkWritesOnAnInterruptedThreadAndFollowsRotation() throws IOException {
    Path file = dir.resolve("events");
    NotificationSink sink = Sinks.of("FileNotificationSink", "path=" + file);
    sink.publish(Events.write(1));
    Files.move(file, dir.resolve("events.1"));
    Thread.currentThread().interrupt();
    sink.publish(Events.write(2));

    assertThat(Thread.interrupted()).isTrue();
    assertThat(EventSchema.idsIn(file)).containsExactly(Events.write(2).eventId());
  }
}
