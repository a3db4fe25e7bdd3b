package com.invaract.verification.notification;

import java.util.Map;

/**
 * Where events go. A class that {@code sink.class} names needs a public constructor without
 * arguments. Several threads may call a sink at once.
 */
@FunctionalInterface
public interface NotificationSink {
  /**
   * Called once, before any event, with the {@code sink.property.*} entries less that prefix. An
   * exception stops an enforcing job at its start.
   */
  default void configure(Map<String, String> properties) {}

  /** Called on the job's own threads, so it should not wait for a network. */
  void publish(NotificationEvent event);

  /**
   * Waits up to {@code timeoutMs} for the events already accepted. Called at the application's end,
   * which may be inside a JVM shutdown hook.
   */
  default void flush(long timeoutMs) {}
}
