package com.invaract.verification.notification.spi;

import com.invaract.verification.notification.spi.EventDestination.Connection;
import com.invaract.verification.notification.spi.EventDestination.Refused;
import com.invaract.verification.notification.spi.EventDestination.Retry;
import com.invaract.verification.notification.spi.EventDestination.SendResult;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends one thread's events with retries, over a connection that is opened when first needed. */
public final class RetryingSender<E> implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(RetryingSender.class);

  private final EventDestination<E> destination;
  private final RetryPolicy retries;
  private final List<String> secrets;
  private @Nullable Connection<E> connection;

  public RetryingSender(
      EventDestination<E> destination, RetryPolicy retries, List<String> secrets) {
    this.destination = destination;
    this.retries = retries;
    this.secrets = secrets;
  }

  /** Returns why the event could not be delivered, or nothing when it was. */
  public Optional<String> deliver(E event) {
    return retries.run(() -> attempt(event)).map(why -> FailureMessages.redact(why, secrets));
  }

  private SendResult attempt(E event) {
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
      return new Retry(FailureMessages.describe(e, secrets), 0);
    }
  }

  @Override
  public void close() {
    // A client that closes under an interrupt leaves its own threads behind.
    Thread.interrupted();
    disconnect();
  }

  private void disconnect() {
    Connection<E> open = connection;
    connection = null;
    try {
      if (open != null) {
        open.close();
      }
    } catch (IOException | RuntimeException e) {
      LOG.warn(
          "Could not disconnect from {}: {}",
          destination.name(),
          FailureMessages.describe(e, secrets));
    }
  }
}
