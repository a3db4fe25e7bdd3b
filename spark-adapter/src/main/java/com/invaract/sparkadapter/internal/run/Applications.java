package com.invaract.sparkadapter.internal.run;

import static java.util.Collections.synchronizedMap;

import com.invaract.enforcement.spi.RunSetup;
import com.invaract.sparkadapter.internal.connector.InstalledConnectors;
import java.util.IdentityHashMap;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.sql.SparkSession;

/** Starts one {@link Application} for each {@code SparkContext}, and ends it with the context. */
public final class Applications {
  private final RunSetup setup;
  private final boolean checkRuleOnly;
  private final Map<SparkContext, Application> running = synchronizedMap(new IdentityHashMap<>());

  public Applications(RunSetup setup, boolean checkRuleOnly) {
    this.setup = setup;
    this.checkRuleOnly = checkRuleOnly;
  }

  public Application of(SparkSession session) {
    return of(session.sparkContext());
  }

  public Application of(SparkContext context) {
    return running.computeIfAbsent(context, this::start);
  }

  private Application start(SparkContext context) {
    SparkEngine engine = new SparkEngine(context, SparkEngine.settingsOf(context), checkRuleOnly);
    Application application = new Application(engine, setup, InstalledConnectors.find());
    // Spark's shutdown hook stops a context that the job left running, and drains this queue.
    SparkListener onEnd =
        new SparkListener() {
          @Override
          public void onApplicationEnd(SparkListenerApplicationEnd end) {
            running.remove(context);
            application.end();
          }
        };
    context.listenerBus().addToQueue(onEnd, Application.QUEUE);
    return application;
  }
}
