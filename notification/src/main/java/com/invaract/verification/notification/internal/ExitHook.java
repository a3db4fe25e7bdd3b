package com.invaract.verification.notification.internal;

import org.jspecify.annotations.Nullable;

/**
 * A shutdown hook that is registered only while it is needed, so that a JVM which runs many
 * applications keeps none of theirs. Not thread-safe.
 */
final class ExitHook {
  private final Runnable action;
  private @Nullable Thread registered;

  ExitHook(Runnable action) {
    this.action = action;
  }

  void arm() {
    if (registered == null) {
      Thread hook = new Thread(null, action, "invaract-events-exit", 0, false);
      registered = hook;
      unlessExiting(() -> Runtime.getRuntime().addShutdownHook(hook));
    }
  }

  void disarm() {
    Thread hook = registered;
    if (hook != null) {
      registered = null;
      unlessExiting(() -> Runtime.getRuntime().removeShutdownHook(hook));
    }
  }

  private static void unlessExiting(Runnable change) {
    try {
      change.run();
    } catch (IllegalStateException exiting) {
      // Hooks are fixed once the JVM is exiting. A hook that publishes then also flushes.
    }
  }
}
