package com.invaract.verification.notification.internal;

import com.invaract.verification.notification.NotificationEvent;
import com.invaract.verification.notification.internal.Destination.Connection;
import com.invaract.verification.notification.internal.Destination.Outcome;
import com.invaract.verification.notification.internal.Destination.Refused;
import com.invaract.verification.notification.internal.Destination.Retry;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One thread's deliveries: its connection, opened when first needed, and its retries. */
final class Courier implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Courier.class);

  private final Destination destination;
  private final Backoff backoff;
  private final List<String> secrets;
  private @Nullable Connection connection;

  Courier(Destination destination, Backoff backoff, List<String> secrets) {
    this.destination = destination;
    this.backoff = backoff;
    this.secrets = secrets;
  }

  /** Why the event could not be delivered; empty when it was. */
  Optional<String> deliver(NotificationEvent event) {
    Backoff.Tries tries = backoff.run(() -> attempt(event));
    if (tries.last() instanceof Retry retry) {
      return Optional.of(
          Failures.redact(retry.reason(), secrets) + ", after " + tries.count() + " attempt(s)");
    }
    return tries.last() instanceof Refused refused
        ? Optional.of(Failures.redact(refused.reason(), secrets))
        : Optional.empty();
  }

  private Outcome attempt(NotificationEvent event) {
    try {
      if (connection == null) {
        connection = destination.open();
      }
      return connection.send(event);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return new Refused("its thread was stopped");
    } catch (IOException | RuntimeException | LinkageError e) {
      // The connection may be broken for good, as when Spark closes a proxy user's file systems.
      disconnect();
      return new Retry(Failures.describe(e, secrets), 0);
    }
  }

  @Override
  public void close() {
    // A client that closes under an interrupt leaves its own threads behind.
    Thread.interrupted();
    disconnect();
  }

  private void disconnect() {
    Connection open = connection;
    connection = null;
    try {
      if (open != null) {
        open.close();
      }
    } catch (IOException | RuntimeException e) {
      LOG.warn(
          "Could not disconnect from {}: {}", destination.name(), Failures.describe(e, secrets));
    }
  }
}
