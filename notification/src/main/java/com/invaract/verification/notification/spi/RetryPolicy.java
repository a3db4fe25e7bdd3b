package com.invaract.verification.notification.spi;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** How often a delivery is tried, and how long to wait in between. */
public record RetryPolicy(int maxAttempts, long initialMs, double multiplier, long maxMs) {
  public static final long DEFAULT_MAX_MS = 5000;

  private static final String ATTEMPTS = "retry.maxAttempts";
  private static final String INITIAL = "retry.initialBackoffMs";
  private static final String MULTIPLIER = "retry.backoffMultiplier";
  private static final String MAX = "retry.maxBackoffMs";

  public static final List<String> KEYS = List.of(ATTEMPTS, INITIAL, MULTIPLIER, MAX);

  public RetryPolicy {
    if (maxAttempts < 1 || initialMs < 0 || !(multiplier >= 1)) {
      throw new IllegalArgumentException(
          "maxAttempts and backoffMultiplier must be at least 1, and initialBackoffMs at least 0");
    }
  }

  public static RetryPolicy from(SinkSettings settings) {
    return new RetryPolicy(
        settings.integer(ATTEMPTS, 1, 3),
        settings.integer(INITIAL, 0, 200),
        settings.decimal(MULTIPLIER, 1, 2),
        settings.integer(MAX, 0, (int) DEFAULT_MAX_MS));
  }

  /** Returns why the last try failed, or nothing after a delivery. An interrupt ends the tries. */
  public Optional<String> run(Supplier<EventDestination.SendResult> attempt) {
    for (int count = 1; ; count++) {
      EventDestination.SendResult result = attempt.get();
      if (!(result instanceof EventDestination.Retry retry)) {
        return result instanceof EventDestination.Refused refused
            ? Optional.of(refused.reason())
            : Optional.empty();
      }
      try {
        if (count < maxAttempts) {
          Thread.sleep(waitMs(count, retry.afterMs()));
          continue;
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      return Optional.of(retry.reason() + ", after " + count + " attempt(s)");
    }
  }

  /** The wait after try number {@code attempt}, when the receiver asked for {@code askedMs}. */
  public long waitMs(int attempt, long askedMs) {
    long own = (long) (initialMs * Math.pow(multiplier, attempt - 1));
    return Math.min(maxMs, Math.max(own, askedMs));
  }
}
