package com.invaract.sparkadapter;

import com.invaract.sparkadapter.internal.hooks.RuleInstaller;
import com.invaract.sparkadapter.internal.run.Application;
import com.invaract.verification.notification.NotificationSink;
import com.invaract.verification.notification.spi.delivery.SafeSink;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;

/**
 * Publishes a {@code WriteEvent} for each completed write of a job that injects {@link
 * ContractEnforcementRule}'s check rule by itself. The extension and {@code install} need none.
 */
public final class SparkAdapterListener {
  private final SparkContext context;

  private SparkAdapterListener(SparkContext context) {
    this.context = context;
  }

  /**
   * Reports the writes of this session and of those made from it, under the rule's contract, and
   * flushes the sink when the application ends. Call it before the first write. It adds nothing if
   * writes already go to this sink, or to one built from an equal configuration.
   *
   * @throws IllegalStateException if the session has no rule of Invaract's
   */
  public static SparkAdapterListener register(SparkSession session, NotificationSink sink) {
    List<Application> applications = RuleInstaller.applications(session);
    if (applications.isEmpty()) {
      throw new IllegalStateException(
          "SparkAdapterListener reports the writes that Invaract's check rule sees, and this session has none. "
              + "Inject ContractEnforcementRule.forContract before the session is built: getOrCreate adds no extension to one that exists.");
    }
    if (applications.stream()
        .flatMap(each -> each.run().writeSinks().stream())
        .map(SafeSink::around)
        .noneMatch(SafeSink.around(sink)::equals)) {
      // Spark applies spark.sql.extensions after the builder's own.
      Application first = applications.get(0);
      if (first.run().reportWritesTo(sink)) {
        first.writes().start();
      }
    }
    return new SparkAdapterListener(session.sparkContext());
  }

  /**
   * Waits until the sink has been given every write that has completed, as a summary needs. Writes
   * are published from another thread, a moment after the job's call returns.
   *
   * @return false if the time ran out
   */
  public boolean awaitWrites(Duration timeout) {
    try {
      context.listenerBus().waitUntilEmpty(timeout.toMillis());
      return true;
    } catch (TimeoutException e) {
      return false;
    }
  }
}
