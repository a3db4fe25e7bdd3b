package com.invaract.verification.notification.internal;

import com.invaract.verification.notification.NotificationEvent;
import java.io.IOException;

/** A remote place that an {@link Outbox} delivers to. Only its threads open and use connections. */
public interface Destination {
  /** What came of one try. A reason is logged, so it holds no secret. */
  sealed interface Outcome {
    Outcome DELIVERED = new Delivered();
  }

  /** The receiver has the event. */
  record Delivered() implements Outcome {}

  /** A later try may succeed. {@code afterMs} is the wait that the receiver asked for, or 0. */
  record Retry(String reason, long afterMs) implements Outcome {}

  /** No later try would succeed. */
  record Refused(String reason) implements Outcome {}

  /** One thread's way to the destination. An exception counts as a {@link Retry}, on a new one. */
  interface Connection {
    Outcome send(NotificationEvent event) throws IOException, InterruptedException;

    default void close() throws IOException {}
  }

  /** For log lines; without credentials. */
  String name();

  Connection open() throws IOException, InterruptedException;
}
