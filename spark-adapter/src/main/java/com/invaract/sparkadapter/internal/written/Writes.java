package com.invaract.sparkadapter.internal.written;

import com.invaract.enforcement.spi.run.JobRun;
import com.invaract.sparkadapter.internal.dataset.Datasets;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.Statement;
import java.util.List;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the run of each write that completes. Until it is started it does nothing. */
public final class Writes {
  private static final Logger LOG = LoggerFactory.getLogger(Writes.class);

  private final SparkContext context;
  private final String queue;
  private final Expected expected;
  private final ExecutionListener listener;
  private volatile boolean started;

  public Writes(SparkContext context, String queue, JobRun run) {
    this.context = context;
    this.queue = queue;
    this.expected = new Expected(context);
    this.listener =
        new ExecutionListener(expected, done -> run.completed(done.target().id(), done.metrics()));
  }

  /** Follows writes from the next statement on. */
  public synchronized void start() {
    if (!started) {
      CommitWatch.add(expected);
      context.listenerBus().addToQueue(listener, queue);
      started = true;
    }
  }

  /** Called with every analyzed plan, on the thread that will run it. */
  public void saw(LogicalPlan plan) {
    if (!started) {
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
    if (!started) {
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
            .flatMap(effect -> Target.of(effect).stream())
            .findFirst()
            .ifPresent(target -> expected.add(command, target, pending));
      }
    } catch (Exception | LinkageError e) {
      LOG.warn("{} will give no WRITE event: {}", plan.nodeName(), e.getClass().getName());
    }
  }

  public synchronized void stop() {
    if (started) {
      CommitWatch.remove(expected);
      context.listenerBus().removeListener(listener);
      started = false;
    }
  }

  /** How many commands and streams it holds something for. */
  int retained() {
    return expected.size();
  }
}
