package com.invaract.enforcement.internal.source;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.spi.TextFiles;
import com.invaract.verification.notification.spi.EventDestination.Refused;
import com.invaract.verification.notification.spi.EventDestination.Retry;
import com.invaract.verification.notification.spi.EventDestination.SendResult;
import com.invaract.verification.notification.spi.FailureMessages;
import com.invaract.verification.notification.spi.RetryPolicy;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodySubscriber;
import java.net.http.HttpResponse.BodySubscribers;
import java.net.http.HttpTimeoutException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One GET with retries. It follows no redirect, so its token reaches only the one server. */
final class RegistryDownload {
  private static final int OK = 200;

  /** The body is empty unless the status is 200, and stops soon after the size limit. */
  private record RegistryAnswer(int status, ByteArrayOutputStream body) {}

  private final HttpClient client =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .followRedirects(HttpClient.Redirect.NEVER)
          .build();
  private final HttpRequest request;
  private final RetryPolicy retries;
  private final List<String> secrets;
  private byte @Nullable [] content;

  /** The request's timeout holds for each try as a whole, body included. */
  RegistryDownload(HttpRequest request, RetryPolicy retries) {
    this.request = request;
    this.retries = retries;
    String token = request.headers().firstValue("Authorization").orElse("");
    this.secrets = FailureMessages.secretsOf(Map.of("token", token));
  }

  /** Empty when the server answers 404. */
  Optional<byte[]> content() throws IOException {
    Optional<String> failure = retries.run(this::attempt);
    if (failure.isPresent()) {
      throw new IOException(failure.get());
    }
    return Optional.ofNullable(content);
  }

  private SendResult attempt() {
    long limitMs = request.timeout().orElseThrow().toMillis();
    Retry late = new Retry("no whole answer within " + limitMs + " ms", 0);
    CompletableFuture<RegistryAnswer> answer = new CompletableFuture<>();
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    CompletableFuture<?> exchange =
        client.sendAsync(request, head -> collector(head.statusCode(), body, answer));
    try {
      CompletableFuture.anyOf(answer, exchange).get(limitMs, TimeUnit.MILLISECONDS);
      return judge(answer.getNow(new RegistryAnswer(OK, body)));
    } catch (ExecutionException e) {
      Throwable cause = requireNonNullElse(e.getCause(), e);
      return cause instanceof HttpTimeoutException
          ? late
          : new Retry(FailureMessages.describe(cause, secrets), 0);
    } catch (TimeoutException e) {
      return late;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return new Refused("the thread was interrupted");
    } finally {
      exchange.cancel(true);
    }
  }

  /** Completes {@code early} as soon as the rest of the body can't matter. */
  private static BodySubscriber<Void> collector(
      int status, ByteArrayOutputStream body, CompletableFuture<RegistryAnswer> early) {
    if (status != OK) {
      early.complete(new RegistryAnswer(status, body));
      return BodySubscribers.discarding();
    }
    return BodySubscribers.ofByteArrayConsumer(
        chunk -> {
          if (!early.isDone()) {
            chunk.ifPresent(body::writeBytes);
          }
          if (body.size() > TextFiles.MAX_BYTES) {
            early.complete(new RegistryAnswer(status, body));
          }
        });
  }

  private SendResult judge(RegistryAnswer answer) {
    int status = answer.status();
    if (answer.body().size() > TextFiles.MAX_BYTES) {
      return new Refused("the answer is larger than the limit of 16 MB");
    }
    if (status == OK || status == 404) {
      content = status == OK ? answer.body().toByteArray() : null;
      return SendResult.DELIVERED;
    }
    String reason = "HTTP status " + status;
    if (status == 408 || status == 429 || status / 100 == 5) {
      return new Retry(reason, 0);
    }
    return new Refused(status / 100 == 3 ? reason + "; redirects are not followed" : reason);
  }
}
