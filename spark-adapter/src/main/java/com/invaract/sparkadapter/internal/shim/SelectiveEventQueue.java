package com.invaract.sparkadapter.internal.shim;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.AsyncEventQueue;
import org.apache.spark.scheduler.LiveListenerBus;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.slf4j.LoggerFactory;

/**
 * A listener queue that takes only the events that its listeners use. Spark's own takes several for
 * each task. Each of them wakes the queue's thread, and behind a slow sink they fill the queue
 * until it drops the end of a write.
 */
public final class SelectiveEventQueue extends AsyncEventQueue {
  private static final int MOST_HELD = 100;

  private final Set<Class<?>> deferrable;
  private final Set<Class<?>> urgent;
  private final List<SparkListenerEvent> held = new ArrayList<>();

  /** Follows each batch, since the thread may keep its last event, and an end holds a plan. */
  record Filler() implements SparkListenerEvent {}

  private SelectiveEventQueue(
      SparkContext context, String name, Set<Class<?>> deferrable, Set<Class<?>> urgent) {
    super(name, context.conf(), context.listenerBus().metrics(), context.listenerBus());
    this.deferrable = deferrable;
    this.urgent = urgent;
  }

  /**
   * Gives the context such a queue under this name, unless it has one. Where that fails, {@code
   * addToQueue} makes one of Spark's, which serves too. An event is told by its exact class.
   *
   * @param deferrable the events that may wait for the next urgent one. The order is kept
   */
  public static void open(
      SparkContext context, String name, Set<Class<?>> deferrable, Set<Class<?>> urgent) {
    LiveListenerBus bus = context.listenerBus();
    try {
      // The bus holds this lock when it starts, stops or adds a queue.
      synchronized (bus) {
        List<AsyncEventQueue> queues = queuesOf(bus);
        if (is(bus, "stopped") || queues.stream().anyMatch(queue -> queue.name().equals(name))) {
          return;
        }
        AsyncEventQueue queue = new SelectiveEventQueue(context, name, deferrable, urgent);
        if (is(bus, "started")) {
          queue.start(context);
        }
        queues.add(queue);
      }
    } catch (RuntimeException | LinkageError e) {
      LoggerFactory.getLogger(SelectiveEventQueue.class)
          .debug("The listener queue {} takes every event", name, e);
    }
  }

  @SuppressWarnings("unchecked")
  private static List<AsyncEventQueue> queuesOf(LiveListenerBus bus) {
    return SparkReflection.field(bus, LiveListenerBus.class, "queues", List.class);
  }

  private static boolean is(LiveListenerBus bus, String state) {
    return SparkReflection.field(bus, LiveListenerBus.class, state, AtomicBoolean.class).get();
  }

  @Override
  public void post(SparkListenerEvent event) {
    boolean isUrgent = urgent.contains(event.getClass());
    if (isUrgent || deferrable.contains(event.getClass())) {
      synchronized (held) {
        held.add(event);
        if (isUrgent || held.size() >= MOST_HELD) {
          held.forEach(super::post);
          held.clear();
          super.post(new Filler());
        }
      }
    }
  }
}
