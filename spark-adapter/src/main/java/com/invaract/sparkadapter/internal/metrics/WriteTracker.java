package com.invaract.sparkadapter.internal.metrics;

import com.invaract.contract.Field;
import com.invaract.enforcement.spi.StatementId;
import com.invaract.enforcement.spi.WriteId;
import com.invaract.sparkadapter.internal.provenance.Provenance;
import com.invaract.sparkadapter.internal.provenance.SourceTracer;
import com.invaract.sparkadapter.internal.shim.PlanKeys;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Connector;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.Statement;
import com.invaract.sparkadapter.internal.statement.WritePayload;
import com.invaract.verification.spi.lineage.PrivateNames;
import java.util.List;
import java.util.Optional;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the run of each write that completes. Until it is started it does nothing. */
public final class WriteTracker {
  private static final Logger LOG = LoggerFactory.getLogger(WriteTracker.class);

  private final SparkContext context;
  private final String queue;
  private final Provenance provenance;
  private final PendingWrites expected;
  private final ExecutionListener listener;
  private final List<Connector> connectors;
  private volatile boolean started;

  public WriteTracker(
      SparkContext context, String queue, Provenance provenance, List<Connector> connectors) {
    this.connectors = connectors;
    this.provenance = provenance;
    this.context = context;
    this.queue = queue;
    this.expected = new PendingWrites(context);
    this.listener =
        new ExecutionListener(
            expected, done -> provenance.run().completed(done.target().id(), done.metrics()));
  }

  /** Follows writes from the next statement on. */
  public synchronized void start() {
    if (!started) {
      CommitWatch.add(expected, connectors);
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
  public void expect(StatementId id, LogicalPlan plan, Statement statement, SourceTracer origins) {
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
                : Statement.of(command, origins.datasets()).effects();
        for (Effect effect : effects) {
          Optional<WriteTarget> target = WriteTarget.of(id, effect);
          if (target.isPresent()) {
            expected.add(command, hidingNames(target.get(), effect, origins), pending);
            break;
          }
        }
      }
    } catch (Exception | LinkageError e) {
      LOG.warn("{} will give no WRITE event: {}", plan.nodeName(), e.getClass().getName());
    }
  }

  /** An event names the columns as findings do. */
  private WriteTarget hidingNames(WriteTarget target, Effect effect, SourceTracer origins) {
    if (!(effect instanceof Change change && change.content() instanceof WritePayload.Rows rows)
        || origins.sourcesOnce(rows.query()).privateNames().isEmpty()) {
      return target;
    }
    WriteId id = target.id();
    List<Field> declared =
        provenance
            .run()
            .verifier()
            .flatMap(verifier -> verifier.declarations().output(id.dataset()))
            .map(match -> match.first().fields())
            .orElse(List.of());
    PrivateNames names = PrivateNames.of(id.schema(), origins.sourcesOnce(rows.query()), declared);
    return new WriteTarget(
        new WriteId(
            id.statement(),
            id.dataset(),
            id.operation(),
            id.saveMode(),
            id.mayBeAppend(),
            names.shown(id.schema()),
            id.partitionColumns().stream().map(names::shown).toList()),
        target.mayDeleteRows());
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
