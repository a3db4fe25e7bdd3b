package com.invaract.verification.notification.spi;

import java.io.IOException;

/**
 * A remote place that events are delivered to. Only the delivery threads open and use connections.
 *
 * @param <E> the type of the events
 */
public interface EventDestination<E> {
  /** The result of one try. Its reason is logged, so it must hold no secret. */
  sealed interface SendResult {
    SendResult DELIVERED = new Delivered();
  }

  /** The receiver has the event. */
  record Delivered() implements SendResult {}

  /** A later try may succeed. {@code afterMs} is the wait that the receiver asked for, or 0. */
  record Retry(String reason, long afterMs) implements SendResult {}

  /** No later try would succeed. */
  record Refused(String reason) implements SendResult {}

  /** One thread's connection. After an exception it is closed, and a new one is tried. */
  interface Connection<E> {
    SendResult send(E event) throws IOException, InterruptedException;

    default void close() throws IOException {}
  }

  /** For log lines; without credentials. */
  String name();

  Connection<E> open() throws IOException, InterruptedException;
}
