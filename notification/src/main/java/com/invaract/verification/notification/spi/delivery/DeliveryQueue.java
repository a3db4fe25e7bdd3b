package com.invaract.verification.notification.spi.delivery;

import com.invaract.verification.notification.NotificationEvent;
import com.invaract.verification.notification.spi.EventDestination;
import com.invaract.verification.notification.spi.RetryPolicy;
import com.invaract.verification.notification.spi.RetryingSender;
import com.invaract.verification.notification.spi.ShutdownHook;
import com.invaract.verification.notification.spi.SinkSettings;
import com.invaract.verification.notification.spi.TimedFlush;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Delivers events off the job's threads, in bounded memory. Each accepted event ends delivered or
 * in the dead letter. Its threads are daemons that start on demand and end when idle or flushed.
 */
public final class DeliveryQueue<E> {
  private static final String CAPACITY = "queue.capacity";
  private static final long IDLE_MS = 90_000;
  private static final long EXIT_FLUSH_MS = 10_000;

  /**
   * The dead letter gets its last events when a flush's time is up, so it needs time of its own.
   */
  private static final long DEAD_LETTER_FLUSH_MS = 10_000;

  private final Supplier<RetryingSender<E>> senders;
  private final DeadLetterStore<E> deadLetter;
  private final int maxThreads;
  private final int capacity;
  private final long idleMs;
  private final ClassLoader classLoader = Thread.currentThread().getContextClassLoader();
  private final ShutdownHook exitHook = new ShutdownHook(() -> flush(EXIT_FLUSH_MS));

  /** Held while an event passes to the dead letter, so that no flush ends before it is there. */
  private final Object saving = new Object();

  // Guarded by this. A thread that is no longer among the workers has been told to end.
  private final Deque<E> waiting = new ArrayDeque<>();
  private final Map<Thread, E> inFlight = new HashMap<>();
  private final Set<Thread> workers = new HashSet<>();

  DeliveryQueue(
      EventDestination<E> destination,
      DeadLetterStore<E> deadLetter,
      SinkSettings settings,
      int maxThreads,
      int defaultCapacity,
      long idleMs) {
    this.idleMs = idleMs;
    RetryPolicy retries = RetryPolicy.from(settings);
    List<String> secrets = settings.secrets();
    this.senders = () -> new RetryingSender<>(destination, retries, secrets);
    this.deadLetter = deadLetter;
    this.maxThreads = maxThreads;
    this.capacity = settings.integer(CAPACITY, 1, defaultCapacity);
  }

  /** The queue of a sink. Its dead letter is a sink too. */
  public static DeliveryQueue<NotificationEvent> forSink(
      EventDestination<NotificationEvent> destination,
      SinkSettings settings,
      int maxThreads,
      int defaultCapacity) {
    return new DeliveryQueue<>(
        destination,
        DeadLetterStore.from(settings, destination.name()),
        settings,
        maxThreads,
        defaultCapacity,
        IDLE_MS);
  }

  /** A queue that delivers one event at a time, in order. Its dead letter is a local file. */
  public static <E> DeliveryQueue<E> inOrder(
      EventDestination<E> destination,
      Function<E, String> json,
      SinkSettings settings,
      int defaultCapacity) {
    return new DeliveryQueue<>(
        destination,
        DeadLetterStore.inFile(settings, destination.name(), json),
        settings,
        1,
        defaultCapacity,
        IDLE_MS);
  }

  /** A sink's own keys, and those that its queue reads. */
  public static List<String> keysWith(String... own) {
    return Stream.of(List.of(own), RetryPolicy.KEYS, List.of(CAPACITY), DeadLetterStore.KEYS)
        .flatMap(List::stream)
        .toList();
  }

  /** The same for a queue that {@link #inOrder} makes. */
  public static List<String> keysInOrderWith(String... own) {
    return keysWith(own).stream().filter(key -> !DeadLetterStore.SINK_KEYS.contains(key)).toList();
  }

  public void publish(E event) {
    if (!offer(event)) {
      deadLetter.save(event, capacity + " events were waiting already");
    }
  }

  /** Waits for deliveries, then moves what is left to the dead letter. It can be used again. */
  public void flush(long timeoutMs) {
    List<E> left = dismissWorkers(timeoutMs);
    TimedFlush.extend(DEAD_LETTER_FLUSH_MS);
    // An interrupt cuts the wait short, but not the saving of what is left.
    boolean interrupted = Thread.interrupted();
    synchronized (saving) {
      left.forEach(
          event -> deadLetter.save(event, "it was still undelivered when the flush timed out"));
    }
    deadLetter.flush(DEAD_LETTER_FLUSH_MS);
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized boolean offer(E event) {
    if (waiting.size() >= capacity) {
      return false;
    }
    waiting.add(event);
    if (workers.size() < Math.min(maxThreads, waiting.size() + inFlight.size())) {
      // Inherited thread locals would pin the publisher's Spark session.
      Thread worker = new Thread(null, this::work, "invaract-events", 0, false);
      worker.setDaemon(true);
      worker.setContextClassLoader(classLoader);
      worker.start();
      workers.add(worker);
      exitHook.arm();
    }
    notifyAll();
    return true;
  }

  private void work() {
    try (RetryingSender<E> sender = senders.get()) {
      for (E event = next(); event != null; event = next()) {
        settle(sender.deliver(event));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      settle(Optional.of("its thread was stopped"));
      retire();
    }
  }

  /** The calling worker's next event, or null when it is to end. */
  private synchronized @Nullable E next() throws InterruptedException {
    Thread worker = Thread.currentThread();
    await(() -> !waiting.isEmpty() || !workers.contains(worker), idleMs);
    if (waiting.isEmpty() || !workers.contains(worker)) {
      retire();
      return null;
    }
    E event = waiting.remove();
    inFlight.put(worker, event);
    return event;
  }

  private void settle(Optional<String> failure) {
    synchronized (saving) {
      E event = release();
      if (event != null) {
        failure.ifPresent(reason -> deadLetter.save(event, reason));
      }
    }
  }

  /** The calling worker's event, or null when a flush has taken it over. */
  private synchronized @Nullable E release() {
    notifyAll();
    return inFlight.remove(Thread.currentThread());
  }

  private synchronized void retire() {
    if (workers.remove(Thread.currentThread()) && workers.isEmpty() && waiting.isEmpty()) {
      exitHook.disarm();
    }
  }

  /** Waits for the workers, tells them to end, and takes over the events that they still have. */
  private synchronized List<E> dismissWorkers(long timeoutMs) {
    try {
      await(() -> waiting.isEmpty() && inFlight.isEmpty(), timeoutMs);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    List<E> left = new ArrayList<>(inFlight.values());
    left.addAll(waiting);
    inFlight.keySet().forEach(Thread::interrupt);
    inFlight.clear();
    waiting.clear();
    workers.clear();
    notifyAll();
    exitHook.disarm();
    return left;
  }

  private synchronized void await(BooleanSupplier condition, long timeoutMs)
      throws InterruptedException {
    long start = System.nanoTime();
    long limit = TimeUnit.MILLISECONDS.toNanos(timeoutMs);
    for (long left = limit;
        left > 0 && !condition.getAsBoolean();
        left = limit - (System.nanoTime() - start)) {
      TimeUnit.NANOSECONDS.timedWait(this, left);
    }
  }
}
