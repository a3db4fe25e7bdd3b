package com.invaract.sparkadapter.internal.run;

import static java.util.Objects.requireNonNull;

import com.invaract.sparkadapter.internal.settings.Settings;
import java.util.IdentityHashMap;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;

/** Starts one {@link Application} for each {@code SparkContext}, and ends it with the context. */
public final class Applications {
  /**
   * A queue of its own: a slow listener of the job's can't make Spark drop what Invaract waits for.
   */
  public static final String QUEUE = "invaract";

  private final Setup setup;
  private final IdentityHashMap<SparkContext, Application> running = new IdentityHashMap<>();

  public Applications(Setup setup) {
    this.setup = setup;
  }

  public synchronized Application of(SparkContext context) {
    Application application = running.get(context);
    if (application == null) {
      application = Application.start(context, Settings.of(context.getConf()), setup);
      running.put(context, application);
      // Spark's shutdown hook stops a context that the job left running, and drains this queue.
      context
          .listenerBus()
          .addToQueue(
              new SparkListener() {
                @Override
                public void onApplicationEnd(SparkListenerApplicationEnd end) {
                  remove(context).end();
                }
              },
              QUEUE);
    }
    return application;
  }

  private synchronized Application remove(SparkContext context) {
    return requireNonNull(running.remove(context));
  }
}
