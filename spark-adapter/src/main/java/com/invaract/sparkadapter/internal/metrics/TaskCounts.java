package com.invaract.sparkadapter.internal.metrics;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.statement.WriteCounts;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.executor.OutputMetrics;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.StageInfo;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.ui.SparkListenerDriverAccumUpdates;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * What the tasks of each running execution have written. JDBC and a stream's file sink leave their
 * counts nowhere else. For the listener's thread alone.
 */
final class TaskCounts {
  private static final class Tally {
    final long root;
    boolean ranTasks;
    boolean isInDoubt;
    long rows;
    long bytes;
    @Nullable Long files;

    Tally(long root) {
      this.root = root;
    }
  }

  private final NavigableMap<Long, Tally> byExecution = new TreeMap<>();
  private final Map<Integer, Tally> byStage = new HashMap<>();

  void started(SparkListenerSQLExecutionStart start) {
    Long root = (Long) Scala.orNull(start.rootExecutionId());
    byExecution.put(start.executionId(), new Tally(root == null ? start.executionId() : root));
  }

  void submitted(SparkListenerStageSubmitted stage) {
    String execution =
        stage.properties() == null
            ? null
            : stage.properties().getProperty(SQLExecution.EXECUTION_ID_KEY());
    Tally tally = execution == null ? null : byExecution.get(Long.valueOf(execution));
    if (tally != null) {
      byStage.put(stage.stageInfo().stageId(), tally);
    }
  }

  void completed(StageInfo stage) {
    Tally tally = byStage.remove(stage.stageId());
    TaskMetrics metrics = stage.taskMetrics();
    if (tally != null && metrics != null) {
      OutputMetrics output = metrics.outputMetrics();
      tally.ranTasks = true;
      tally.rows += output.recordsWritten();
      tally.bytes += output.bytesWritten();
    }
  }

  /**
   * A file writer posts its totals without names, in the order files, bytes, rows. The file count
   * is trusted when the other two equal what the tasks counted.
   */
  void updated(SparkListenerDriverAccumUpdates updates) {
    Tally tally = byExecution.get(updates.executionId());
    if (tally == null || tally.bytes == 0 || updates.accumUpdates().size() < 3) {
      return;
    }
    List<Tuple2<Object, Object>> totals = Scala.list(updates.accumUpdates());
    totals.sort(Comparator.comparing(update -> (Long) update._1()));
    if (totals.get(1)._2().equals(tally.bytes) && totals.get(2)._2().equals(tally.rows)) {
      tally.files = (Long) totals.get(0)._2();
    }
  }

  /**
   * Adds a nested execution's counts, such as JDBC's, to the one around it. Spark names only the
   * root execution, so the counts become unknown when several threads share that root.
   */
  void addToEnclosing(long execution) {
    Tally nested = byExecution.remove(execution);
    if (nested == null || !nested.ranTasks || nested.root >= execution) {
      return;
    }
    List<Tally> enclosing =
        byExecution.subMap(nested.root, false, execution, false).values().stream()
            .filter(open -> open.root == nested.root)
            .toList();
    for (Tally tally :
        enclosing.isEmpty()
            ? Stream.ofNullable(byExecution.get(nested.root)).toList()
            : enclosing) {
      tally.ranTasks = true;
      tally.rows += nested.rows;
      tally.bytes += nested.bytes;
      tally.isInDoubt |= enclosing.size() > 1 && nested.rows > 0;
    }
  }

  /** Null for an execution that ran no task. */
  @Nullable WriteCounts take(long execution) {
    Tally tally = byExecution.remove(execution);
    if (tally == null || !tally.ranTasks) {
      return null;
    }
    return tally.isInDoubt
        ? WriteCounts.UNKNOWN
        : WriteCounts.counts(tally.rows, tally.bytes, tally.files);
  }
}
