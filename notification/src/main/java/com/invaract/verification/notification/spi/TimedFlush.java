package com.invaract.verification.notification.spi;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Runs a flush on a daemon thread, so that one that ignores its limit can't hold up the job. */
public final class TimedFlush {
  /** The time past its limit that a flush gets to return. */
  private static final long GRACE_MS = 1000;

  /** Keeps a limit of {@code Long.MAX_VALUE} from overflowing. */
  private static final long LONGEST_MS = TimeUnit.DAYS.toMillis(365);

  private static final ThreadLocal<TimedFlush> CURRENT = new InheritableThreadLocal<>();

  private final @Nullable TimedFlush enclosing = CURRENT.get();
  private final long startNanos = System.nanoTime();
  private final AtomicLong allowedMs = new AtomicLong();

  private TimedFlush() {}

  /** Returns whether the flush ended in time. One that didn't is interrupted and left behind. */
  public static boolean run(Runnable flush, long timeoutMs) {
    TimedFlush timer = new TimedFlush();
    timer.allow(timeoutMs);
    Thread thread =
        new Thread(
            () -> {
              CURRENT.set(timer);
              flush.run();
            },
            "invaract-events-flush");
    thread.setDaemon(true);
    thread.start();
    return timer.await(thread);
  }

  /** Gives the flush that this thread runs more time, for a further step with its own limit. */
  public static void extend(long timeoutMs) {
    TimedFlush timer = CURRENT.get();
    if (timer != null) {
      timer.allow(timeoutMs);
    }
  }

  private void allow(long timeoutMs) {
    long more = Math.min(Math.max(timeoutMs, 0), LONGEST_MS) + GRACE_MS;
    allowedMs.accumulateAndGet(elapsedMs() + more, Math::max);
    if (enclosing != null) {
      enclosing.allow(more);
    }
  }

  private boolean await(Thread thread) {
    boolean interrupted = false;
    for (long left; thread.isAlive() && (left = allowedMs.get() - elapsedMs()) > 0; ) {
      try {
        thread.join(left);
      } catch (InterruptedException e) {
        // The sink stops waiting, but may still save what is left.
        interrupted = true;
        thread.interrupt();
      }
    }
    boolean ended = !thread.isAlive();
    thread.interrupt();
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return ended;
  }

  private long elapsedMs() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
  }
}
