package com.invaract.sparkadapter.internal.metrics;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.shim.FileSink;
import com.invaract.sparkadapter.internal.shim.PlanKeys;
import com.invaract.sparkadapter.internal.statement.Statement;
import com.invaract.sparkadapter.internal.statement.WriteCounts;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.ui.SparkListenerDriverAccumUpdates;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Waits for the expected writes to end. A {@code QueryExecutionListener} won't do: it misses a
 * stream's batches, and shares a queue that drops events when the job's own listeners are slow.
 */
final class ExecutionListener extends SparkListener {
  private static final Logger LOG = LoggerFactory.getLogger(ExecutionListener.class);

  private final PendingWrites expected;
  private final Consumer<CompletedWrite> publish;
  private final TaskCounts tasks = new TaskCounts();

  ExecutionListener(PendingWrites expected, Consumer<CompletedWrite> publish) {
    this.expected = expected;
    this.publish = publish;
  }

  @Override
  public void onStageSubmitted(SparkListenerStageSubmitted stage) {
    tasks.submitted(stage);
  }

  @Override
  public void onStageCompleted(SparkListenerStageCompleted stage) {
    tasks.completed(stage.stageInfo());
  }

  @Override
  public void onOtherEvent(SparkListenerEvent event) {
    try {
      if (event instanceof SparkListenerSQLExecutionStart start) {
        tasks.started(start);
      } else if (event instanceof SparkListenerDriverAccumUpdates updates) {
        tasks.updated(updates);
      } else if (event instanceof SparkListenerSQLExecutionEnd end) {
        ended(end);
      }
    } catch (Exception | LinkageError e) {
      // Spark stops the application when a listener throws an Error. A message may quote the plan.
      LOG.warn("A WRITE event is lost to {}", e.getClass().getName());
    }
  }

  private void ended(SparkListenerSQLExecutionEnd end) {
    QueryExecution execution = end.qe();
    if (execution != null
        && execution.logical() instanceof Union
        && Statement.isOne(execution.logical())) {
      endedSeveral(end, execution);
      return;
    }
    // A sink may run its batch's plan again, under a name, inside the batch's own execution.
    boolean isInsideBatch =
        execution != null
            && end.executionName().isDefined()
            && PlanKeys.sinkOfBatch(execution.logical()) != null;
    PendingWrites.Part part = execution == null || isInsideBatch ? null : expected.take(execution);
    if (execution == null || part == null) {
      tasks.addToEnclosing(end.executionId());
      return;
    }
    WriteCounts byTasks = tasks.take(end.executionId());
    boolean succeeded = end.executionFailure().isEmpty();
    if (succeeded) {
      part.write().add(execution, byTasks);
    }
    PendingStatement statement = part.statement();
    if (statement == null) {
      return;
    }
    Object sink = PlanKeys.sinkOfBatch(execution.logical());
    for (CompletedWrite write :
        succeeded ? statement.succeeded(part.write(), end.duration()) : statement.failed()) {
      if (sink == null || wroteRows(write, sink)) {
        publish.accept(write);
      }
    }
  }

  /** Spark 4 runs the inserts of a multi-insert, in order, as one execution. */
  private void endedSeveral(SparkListenerSQLExecutionEnd end, QueryExecution execution) {
    tasks.take(end.executionId());
    List<LogicalPlan> commands = Scala.list(execution.logical().children());
    List<SparkPlan> plans = Scala.list(PlanCounts.unwrapped(execution.executedPlan()).children());
    List<LogicalPlan> normalized = Scala.list(execution.normalized().children());
    for (int i = 0; i < commands.size(); i++) {
      PendingWrites.Part part = expected.take(commands.get(i));
      if (part == null || part.statement() == null) {
        continue;
      }
      WriteCounts counts =
          plans.size() == commands.size() ? PlanCounts.of(plans.get(i)) : WriteCounts.UNKNOWN;
      // Counts are only set by a commit.
      if (end.executionFailure().isDefined()
          && (!counts.isKnown() || counts.equals(WriteCounts.NOTHING))) {
        part.statement().failed().forEach(publish);
        return;
      }
      part.write().add(counts, normalized.get(i));
      part.statement().succeeded(part.write(), end.duration()).forEach(publish);
    }
  }

  /** A file sink runs no task for a batch that it already holds. */
  private static boolean wroteRows(CompletedWrite batch, Object sink) {
    Long rows = batch.outcome().rows();
    return rows == null ? !FileSink.is(sink) : rows > 0;
  }
}
