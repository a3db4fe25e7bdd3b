package com.invaract.verification.notification.spi;

import static java.util.Objects.requireNonNullElse;

import java.lang.ref.WeakReference;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sends one event a request, and tells from the status whether another try could help. */
public final class HttpEndpoint<E> implements EventDestination<E> {
  public static final List<String> KEYS = List.of("url", "timeoutMs", "bearerTokenEnv", "header.");

  private static final Pattern SECONDS = Pattern.compile("[0-9]+");

  // Java 17's client can't be closed: its threads end when it is collected. So all sinks share
  // one, which only busy workers hold on to.
  private static WeakReference<HttpClient> shared = new WeakReference<>(null);

  private final HttpRequest template;
  private final Function<E, String> json;

  /** Reads the {@link #KEYS}, and throws a {@link BadSettingException} if one can't be used. */
  public HttpEndpoint(
      SinkSettings settings,
      Function<String, @Nullable String> environment,
      Function<E, String> json) {
    this.template = HttpRequests.template(settings, environment);
    this.json = json;
  }

  /** Without the path, which is the secret of many a webhook. */
  @Override
  public String name() {
    return template.uri().getScheme() + "://" + template.uri().getRawAuthority();
  }

  @Override
  public Connection<E> open() {
    HttpClient client = client();
    return event -> post(client, event);
  }

  private static synchronized HttpClient client() {
    HttpClient client = shared.get();
    if (client == null) {
      client =
          HttpClient.newBuilder()
              .version(HttpClient.Version.HTTP_1_1)
              .followRedirects(HttpClient.Redirect.NEVER)
              .build();
      shared = new WeakReference<>(client);
    }
    return client;
  }

  private SendResult post(HttpClient client, E event) throws InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(template, (name, value) -> true)
            .POST(HttpRequest.BodyPublishers.ofString(json.apply(event)))
            .build();
    AtomicReference<HttpResponse.ResponseInfo> head = new AtomicReference<>();
    Future<?> exchange =
        client.sendAsync(
            request,
            response -> {
              head.set(response);
              return HttpResponse.BodySubscribers.discarding();
            });
    long timeoutMs = template.timeout().orElseThrow().toMillis();
    String failure = "no answer within " + timeoutMs + " ms";
    try {
      // The request's own timeout ends with the head, and a body can trickle for ever.
      exchange.get(timeoutMs, TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      if (!(e.getCause() instanceof HttpTimeoutException)) {
        failure = FailureMessages.describe(requireNonNullElse(e.getCause(), e));
      }
    } catch (TimeoutException e) {
      // The status decides, if it has come.
    } finally {
      exchange.cancel(true);
    }
    HttpResponse.ResponseInfo response = head.get();
    return response == null ? new Retry(failure, 0) : result(response);
  }

  private static SendResult result(HttpResponse.ResponseInfo response) {
    int status = response.statusCode();
    String reason = "HTTP status " + status;
    if (status / 100 == 2) {
      return SendResult.DELIVERED;
    }
    if (status == 408 || status == 429 || status / 100 == 5) {
      return new Retry(
          reason,
          response
              .headers()
              .firstValue("Retry-After")
              .map(value -> retryAfterMs(value, Instant.now()))
              .orElse(0L));
    }
    return new Refused(status / 100 == 3 ? reason + "; redirects are not followed" : reason);
  }

  /** The wait that a {@code Retry-After} header asks for, in seconds or as a date. */
  public static long retryAfterMs(String value, Instant now) {
    if (SECONDS.matcher(value).matches()) {
      return (long) (Double.parseDouble(value) * 1000);
    }
    try {
      return Math.max(
          0,
          Duration.between(now, ZonedDateTime.parse(value, DateTimeFormatter.RFC_1123_DATE_TIME))
              .toMillis());
    } catch (DateTimeParseException | ArithmeticException e) {
      return 0;
    }
  }
}
