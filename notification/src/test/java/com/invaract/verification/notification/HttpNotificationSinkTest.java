package com.invaract.verification.notification;

import static com.invaract.verification.notification.testing.Conditions.PATIENCE_MS;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.verification.notification.spi.HttpEndpoint;
import com.invaract.verification.notification.testing.CapturedLog;
import com.invaract.verification.notification.testing.Conditions;
import com.invaract.verification.notification.testing.EventSchema;
import com.invaract.verification.notification.testing.Events;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HttpNotificationSinkTest {
  private static final NotificationEvent EVENT = Events.write(1);

  @RegisterExtension final CapturedLog log = new CapturedLog();
  @TempDir Path dir;

  @Test
  void postsEachEventWithItsHeaders() throws Exception {
    try (Receiver receiver = Receiver.answering(202)) {
      NotificationSink sink = sink(receiver.url(), "header.X-Tenant=acme", "bearerTokenEnv=TOKEN");
      Events.all().forEach(sink::publish);
      sink.flush(PATIENCE_MS);

      assertThat(receiver.ids()).containsExactlyInAnyOrderElementsOf(Events.idsOf(Events.all()));
      assertThat(receiver.requests)
          .allSatisfy(
              request -> {
                assertThat(request.method()).isEqualTo("POST");
                assertThat(request.headers().get("Content-Type"))
                    .containsExactly("application/json");
                assertThat(request.headers().get("X-Tenant")).containsExactly("acme");
                assertThat(request.headers().get("Authorization"))
                    .containsExactly("Bearer hunter2");
              });
      assertThat(dead()).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({"408,3", "429,3", "500,3", "503,3", "400,1", "401,1", "404,1", "422,1"})
  void theStatusDecidesHowOftenItTries(int status, int tries) throws Exception {
    try (Receiver receiver = Receiver.answering(status)) {
      deliver(sink(receiver.url(), "bearerTokenEnv=TOKEN"));

      assertThat(receiver.ids()).hasSize(tries);
      assertThat(dead()).containsExactly(EVENT.eventId());
      assertThat(log.text()).contains("HTTP status " + status).doesNotContain("hunter2");
    }
  }

  @Test
  void waitsNoLongerThanItsLongestBackoffWhateverTheEndpointAsks() throws Exception {
    try (Receiver receiver =
        new Receiver(
            (exchange, number) -> {
              exchange.getResponseHeaders().set("Retry-After", "86400");
              exchange.sendResponseHeaders(number < 3 ? 429 : 200, -1);
            })) {
      deliver(sink(receiver.url(), "retry.maxBackoffMs=5"));

      assertThat(receiver.ids()).hasSize(3);
      assertThat(dead()).isEmpty();
    }
  }

  @Test
  void doesNotRetrySoonerThanTheEndpointAsks() throws Exception {
    try (Receiver receiver =
        new Receiver(
            (exchange, number) -> {
              exchange.getResponseHeaders().set("Retry-After", "3600");
              exchange.sendResponseHeaders(429, -1);
            })) {
      NotificationSink sink = sink(receiver.url(), "retry.maxBackoffMs=3600000");
      sink.publish(EVENT);
      Conditions.eventually(() -> !receiver.requests.isEmpty());
      sink.flush(300);

      assertThat(receiver.ids()).hasSize(1);
      assertThat(dead()).containsExactly(EVENT.eventId());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "2|2000",
        "Thu, 01 Jan 1970 00:00:07 GMT|7000",
        "Wed, 31 Dec 1969 00:00:00 GMT|0",
        "soon|0",
        "-1|0",
        "99999999999999999999999|9223372036854775807"
      })
  void readsRetryAfter(String value, long ms) {
    assertThat(HttpEndpoint.retryAfterMs(value, Instant.EPOCH)).isEqualTo(ms);
  }

  @ParameterizedTest
  @ValueSource(ints = {302, 307})
  void aRedirectTakesTheTokenNowhere(int status) throws Exception {
    try (Receiver elsewhere = Receiver.answering(200);
        Receiver receiver =
            new Receiver(
                (exchange, number) -> {
                  exchange.getResponseHeaders().set("Location", elsewhere.url());
                  exchange.sendResponseHeaders(status, -1);
                })) {
      deliver(sink(receiver.url(), "bearerTokenEnv=TOKEN"));

      assertThat(elsewhere.requests).isEmpty();
      assertThat(receiver.ids()).hasSize(1);
      assertThat(dead()).containsExactly(EVENT.eventId());
    }
  }

  @Test
  void givesUpOnAnEndpointThatHangs() throws Exception {
    try (Receiver receiver = Receiver.hanging()) {
      deliver(sink(receiver.url(), "timeoutMs=100"));

      assertThat(dead()).containsExactly(EVENT.eventId());
      assertThat(log.text()).contains("no answer within 100 ms, after 3 attempt(s)");
    }
  }

  @Test
  void aSuccessCountsThoughItsBodyNeverEnds() throws Exception {
    try (Receiver receiver =
        new Receiver(
            (exchange, number) -> {
              exchange.sendResponseHeaders(200, 0);
              exchange.getResponseBody().flush();
              new CountDownLatch(1).await();
            })) {
      deliver(sink(receiver.url(), "timeoutMs=500", "retry.maxAttempts=50"));

      assertThat(receiver.ids()).contains(EVENT.eventId());
      assertThat(dead()).isEmpty();
    }
  }

  @Test
  void aUrlsCredentialsAreSentAsBasicAuthentication() throws Exception {
    try (Receiver receiver = Receiver.answering(200)) {
      deliver(sink(receiver.url().replace("//", "//etl:a%40b+c@") + "?k=v"));

      assertThat(receiver.requests.get(0).headers().get("Authorization"))
          .containsExactly("Basic ZXRsOmFAYitj");
      assertThat(receiver.requests.get(0).target()).isEqualTo("/events?k=v");
    }
  }

  @Test
  void withoutADeadLetterTheLogKeepsTheEventButNoCredentials() throws Exception {
    String address = "127.0.0.1:" + Conditions.closedPort();
    deliver(
        Sinks.of(
            "HttpNotificationSink",
            "url=http://etl:hunter2@" + address + "/hunter2?sig=hunter2",
            "retry.maxAttempts=1"));

    assertThat(log.text())
        .contains(address, "ConnectException", EVENT.toJson())
        .doesNotContain("hunter2");
  }

  @Test
  void aBrokenDeadLetterLeavesTheEventInTheLog() throws Exception {
    Files.createDirectory(dir.resolve("dead"));
    deliver(sink("http://127.0.0.1:" + Conditions.closedPort()));

    assertThat(log.text()).contains("the dead letter failed too", EVENT.toJson());
  }

  @Test
  void aHangingEndpointHoldsUpNoPublisherAndTakesFewThreads() throws Exception {
    Conditions.eventually(() -> Conditions.threadsNamed("invaract-events").isEmpty());
    try (Receiver receiver = Receiver.hanging()) {
      NotificationSink sink = sink(receiver.url(), "timeoutMs=600000", "queue.capacity=20");
      Events.writes(100).forEach(sink::publish);

      assertThat(dead()).hasSizeBetween(76, 80);
      assertThat(Conditions.threadsNamed("invaract-events")).hasSize(4).allMatch(Thread::isDaemon);

      sink.flush(0);
      assertThat(dead()).containsExactlyInAnyOrderElementsOf(Events.idsOf(Events.writes(100)));
      Conditions.eventually(() -> Conditions.threadsNamed("invaract-events").isEmpty());
    }
  }

  private NotificationSink sink(String url, String... more) {
    Map<String, String> properties =
        new HashMap<>(
            Map.of(
                "url",
                url,
                "timeoutMs",
                "60000",
                "retry.initialBackoffMs",
                "1",
                "deadLetter.path",
                dir.resolve("dead").toString()));
    Stream.of(more)
        .map(entry -> entry.split("=", 2))
        .forEach(entry -> properties.put(entry[0], entry[1]));
    NotificationSink sink = new HttpNotificationSink(Map.of("TOKEN", "hunter2\n")::get);
    sink.configure(properties);
    return sink;
  }

  private static void deliver(NotificationSink sink) {
    sink.publish(EVENT);
    sink.flush(PATIENCE_MS);
  }

  private List<String> dead() throws IOException {
    return EventSchema.idsIn(dir.resolve("dead"));
  }
}
