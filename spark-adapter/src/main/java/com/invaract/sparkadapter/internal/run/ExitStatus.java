package com.invaract.sparkadapter.internal.run;

import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.util.ShutdownHookManager;
import org.jspecify.annotations.Nullable;

/** Makes the driver's JVM exit with status 1, although the job's own code returned normally. */
final class ExitStatus {
  private static final AtomicBoolean ARMED = new AtomicBoolean();
  private static volatile @Nullable String reason;

  private ExitStatus() {}

  /**
   * Called at the start, since an application may only end once the JVM is already shutting down.
   */
  static void arm() {
    if (ARMED.compareAndSet(false, true)) {
      // Last of Hadoop's hooks, after Spark has stopped and the file systems are closed.
      ShutdownHookManager.get().addShutdownHook(ExitStatus::haltIfFailed, Integer.MIN_VALUE / 2);
    }
  }

  static void fail(String message) {
    reason = message;
  }

  private static void haltIfFailed() {
    String message = reason;
    if (message != null) {
      // Logging may be shut down by now, and only a halt can still set the status.
      System.err.println("Invaract: exiting with status 1. " + message);
      System.err.flush();
      System.out.flush();
      Runtime.getRuntime().halt(1);
    }
  }
}
