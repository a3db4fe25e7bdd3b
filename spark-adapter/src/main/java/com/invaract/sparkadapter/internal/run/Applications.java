package com.invaract.sparkadapter.internal.run;

import static java.util.Objects.requireNonNull;

import com.invaract.enforcement.spi.RunSetup;
import com.invaract.enforcement.spi.Settings;
import java.util.IdentityHashMap;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.sql.SparkSession;

/** Starts one {@link Application} for each {@code SparkContext}, and ends it with the context. */
public final class Applications {
  private final RunSetup setup;
  private final boolean checkRuleOnly;
  private final IdentityHashMap<SparkContext, Application> running = new IdentityHashMap<>();

  public Applications(RunSetup setup, boolean checkRuleOnly) {
    this.setup = setup;
    this.checkRuleOnly = checkRuleOnly;
  }

  public Application of(SparkSession session) {
    return of(session.sparkContext());
  }

  public synchronized Application of(SparkContext context) {
    Application application = running.get(context);
    if (application == null) {
      Settings settings = SparkEngine.settingsOf(context);
      application = new Application(new SparkEngine(context, settings, checkRuleOnly), setup);
      running.put(context, application);
      // Spark's shutdown hook stops a context that the job left running, and drains this queue.
      SparkListener onEnd =
          new SparkListener() {
            @Override
            public void onApplicationEnd(SparkListenerApplicationEnd end) {
              remove(context).end();
            }
          };
      context.listenerBus().addToQueue(onEnd, Application.QUEUE);
    }
    return application;
  }

  private synchronized Application remove(SparkContext context) {
    return requireNonNull(running.remove(context));
  }
}
