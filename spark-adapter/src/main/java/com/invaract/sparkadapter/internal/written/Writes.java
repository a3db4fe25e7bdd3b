package com.invaract.sparkadapter.internal.written;

import com.invaract.contract.Dataset;
import com.invaract.sparkadapter.internal.connector.Outcome;
import com.invaract.sparkadapter.internal.dataset.Datasets;
import com.invaract.sparkadapter.internal.run.Applications;
import com.invaract.sparkadapter.internal.run.Events;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.Statement;
import com.invaract.verification.internal.Explanation;
import com.invaract.verification.internal.structure.Declarations;
import com.invaract.verification.notification.NotificationSink;
import com.invaract.verification.notification.WriteEvent;
import com.invaract.verification.notification.WriteEvent.RuntimeViolation;
import com.invaract.verification.notification.internal.SafeSink;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Publishes a {@link WriteEvent} for each dataset that an application's statements write. Until it
 * is given a sink it does nothing.
 */
public final class Writes {
  private static final Logger LOG = LoggerFactory.getLogger(Writes.class);

  private final SparkContext context;
  private final Events events;
  private final @Nullable Declarations declarations;
  private final Map<String, Object> metadata;
  private final Expected expected;
  private final ExecutionListener listener;
  private final List<NotificationSink> sinks = new CopyOnWriteArrayList<>();

  /** {@code declarations} is null when there is no contract. */
  public Writes(
      SparkContext context,
      Events events,
      @Nullable Declarations declarations,
      Map<String, Object> metadata) {
    this.context = context;
    this.events = events;
    this.declarations = declarations;
    this.metadata = metadata;
    this.expected = new Expected(context);
    this.listener = new ExecutionListener(expected, this::publish);
  }

  /** From the next statement on. */
  public synchronized void reportTo(NotificationSink sink) {
    if (sinks.isEmpty()) {
      CommitWatch.add(expected);
      context.listenerBus().addToQueue(listener, Applications.QUEUE);
    }
    if (!reportsTo(sink)) {
      sinks.add(SafeSink.around(sink));
    }
  }

  public boolean reportsTo(NotificationSink sink) {
    return sinks.stream().anyMatch(known -> SafeSink.sameDestination(known, sink));
  }

  /** Called with every analyzed plan, on the thread that will run it. */
  public void saw(LogicalPlan plan) {
    if (sinks.isEmpty()) {
      return;
    }
    if (plan instanceof Command) {
      expected.addIfNested(plan);
    } else if (PlanKeys.sinkOfBatch(plan) != null) {
      CommitWatch.watchThisThread();
    }
  }

  /** Called with each statement that is about to be judged. It never throws. */
  public void expect(LogicalPlan plan, Statement statement, Datasets datasets) {
    if (sinks.isEmpty()) {
      return;
    }
    try {
      CommitWatch.watchThisThread();
      PendingStatement pending = new PendingStatement();
      List<LogicalPlan> commands = Statement.commands(plan);
      boolean oneEffectEach = commands.size() == statement.effects().size();
      for (int i = 0; i < commands.size(); i++) {
        LogicalPlan command = commands.get(i);
        List<Effect> effects =
            oneEffectEach
                ? statement.effects().subList(i, i + 1)
                : Statement.of(command, datasets).effects();
        effects.stream()
            .flatMap(effect -> Target.of(effect, declarations).stream())
            .findFirst()
            .ifPresent(target -> expected.add(command, target, pending));
      }
    } catch (Exception | LinkageError e) {
      LOG.warn("{} will give no WRITE event: {}", plan.nodeName(), e.getClass().getName());
    }
  }

  /** Stops listening, and waits for each sink but the application's own. */
  public synchronized void end() {
    if (!sinks.isEmpty()) {
      CommitWatch.remove(expected);
      context.listenerBus().removeListener(listener);
      sinks.stream()
          .filter(sink -> !events.sink().equals(Optional.of(sink)))
          .forEach(sink -> sink.flush(Events.FLUSH_MILLIS));
      sinks.clear();
    }
  }

  /** How many commands and streams it holds something for. */
  int retained() {
    return expected.size();
  }

  private void publish(Completed write) {
    Target target = write.target();
    Outcome outcome = write.outcome();
    Dataset declared = target.declared();
    boolean inPlace = target.operation().changesRowsInPlace();
    WriteEvent event =
        new WriteEvent(
            events.timestamp(),
            events.job(),
            metadata,
            declarations == null ? null : declarations.contract().reference(),
            target.dataset().location(),
            target.dataset().format(),
            inPlace ? null : target.saveMode(),
            inPlace ? target.operation().toString() : null,
            target.columns(),
            target.partitionColumns(),
            target.dataset().catalog(),
            declared == null ? null : declared.type(),
            TimeUnit.NANOSECONDS.toMillis(write.nanos()),
            outcome.rows(),
            outcome.bytes(),
            outcome.files(),
            outcome.deltaVersion(),
            outcome.icebergSnapshotId(),
            write.badRows());
    for (RuntimeViolation broken : write.badRows()) {
      LOG.warn(
          "{}",
          Explanation.oneLine(
              "%s got %d rows in which '%s' breaks %s, since onViolation is warn"
                  .formatted(
                      target.dataset().location(),
                      broken.rowCount(),
                      broken.field(),
                      broken.constraint())));
    }
    sinks.forEach(sink -> sink.publish(event));
  }
}
