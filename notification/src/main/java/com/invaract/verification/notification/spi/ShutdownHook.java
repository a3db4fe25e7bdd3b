package com.invaract.verification.notification.spi;

import org.jspecify.annotations.Nullable;

/**
 * A shutdown hook that is registered only while it is needed, so that a JVM which runs many
 * applications doesn't keep a hook for each. Not thread-safe.
 */
public final class ShutdownHook {
  private final Runnable action;
  private @Nullable Thread registered;

  public ShutdownHook(Runnable action) {
    this.action = action;
  }

  public void arm() {
    if (registered == null) {
      Thread hook = new Thread(null, action, "invaract-events-exit", 0, false);
      registered = hook;
      unlessExiting(() -> Runtime.getRuntime().addShutdownHook(hook));
    }
  }

  public void disarm() {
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
      // No hook can be added or removed while the JVM exits. Whoever publishes then must flush.
    }
  }
}
