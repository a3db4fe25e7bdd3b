package com.invaract.verification.notification.spi;

import java.util.concurrent.ForkJoinWorkerThread;

/**
 * Tells which threads work for a sink. A sink that stores events with Spark would cause a new event
 * with each one, without end, so what those threads do publishes nothing.
 */
public final class SinkThreads {
  /** Inherited, because a sink often hands its work to a thread of its own. */
  private static final ThreadLocal<Thread> CALLER = new InheritableThreadLocal<>();

  private SinkThreads() {}

  /** Whether this thread is inside a call of a sink, or was started from inside one. */
  public static boolean isCurrent() {
    Thread caller = CALLER.get();
    Thread current = Thread.currentThread();
    // A fork-join pool is shared with the job, whoever made it start this worker.
    return caller != null && (caller.equals(current) || !(current instanceof ForkJoinWorkerThread));
  }

  public static void run(Runnable sinkCall) {
    Thread before = CALLER.get();
    CALLER.set(Thread.currentThread());
    try {
      sinkCall.run();
    } finally {
      CALLER.set(before);
    }
  }
}
