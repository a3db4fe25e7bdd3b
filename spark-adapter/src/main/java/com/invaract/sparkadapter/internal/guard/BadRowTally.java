package com.invaract.sparkadapter.internal.guard;

import com.invaract.verification.DataQuality;
import com.invaract.verification.notification.WriteEvent.RuntimeViolation;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.util.CollectionAccumulator;
import org.jspecify.annotations.Nullable;

/**
 * The bad rows of one write or stream. Spark may compute a row more than once: to sample it for a
 * range partitioning, or when a stage is retried. So each task reports apart, and only the last
 * attempt at each partition of the last stage counts.
 */
final class BadRowTally implements Serializable {
  private static final long serialVersionUID = 1;
  private static final String BATCH = "streaming.sql.batchId";

  /** One task's bad rows for one constraint. */
  static final class Count implements Serializable {
    private static final long serialVersionUID = 1;

    private final String field;
    private final String constraint;
    private final @Nullable String batch;
    private final int stage;
    private final int partition;
    private final long attempt;
    long rows;

    /** There is no task where Spark's optimizer computes constant rows. */
    private Count(String field, String constraint, @Nullable TaskContext task) {
      this.field = field;
      this.constraint = constraint;
      batch = task == null ? null : task.getLocalProperty(BATCH);
      stage = task == null ? -1 : task.stageId();
      partition = task == null ? -1 : task.partitionId();
      attempt = task == null ? -1 : task.taskAttemptId();
    }

    boolean isBy(@Nullable TaskContext task) {
      return attempt == (task == null ? -1 : task.taskAttemptId());
    }
  }

  private final CollectionAccumulator<Count> counts;

  BadRowTally(SparkContext context) {
    counts = context.collectionAccumulator();
  }

  Count open(String field, String constraint, @Nullable TaskContext task) {
    Count count = new Count(field, constraint, task);
    counts.add(count);
    return count;
  }

  /** The totals of the write or batch that this thread is planning. Read them after it ends. */
  Supplier<List<RuntimeViolation>> totals(SparkContext context) {
    String batch = context.getLocalProperty(BATCH);
    AtomicReference<List<RuntimeViolation>> totals = new AtomicReference<>();
    return () -> {
      synchronized (totals) {
        if (totals.get() == null) {
          totals.set(sum(take(batch)));
        }
        return Objects.requireNonNull(totals.get());
      }
    };
  }

  /** The bad rows of one check in the batch that this thread is running. They stay in the tally. */
  long soFar(DataQuality check, SparkContext context) {
    String batch = context.getLocalProperty(BATCH);
    List<Count> all;
    synchronized (counts) {
      all = counts.value();
    }
    return sum(all.stream().filter(count -> Objects.equals(count.batch, batch)).toList()).stream()
        .filter(total -> total.field().equals(check.field()))
        .filter(total -> total.constraint().equals(check.constraint()))
        .mapToLong(RuntimeViolation::rowCount)
        .sum();
  }

  private List<Count> take(@Nullable String batch) {
    List<Count> taken = new ArrayList<>();
    synchronized (counts) {
      List<Count> all = counts.value();
      counts.reset();
      for (Count count : all) {
        if (count.batch == null || count.batch.equals(batch)) {
          taken.add(count);
        } else {
          counts.add(count);
        }
      }
    }
    return taken;
  }

  private static List<RuntimeViolation> sum(List<Count> all) {
    int stage = all.stream().mapToInt(count -> count.stage).max().orElse(-1);
    List<Count> counts = all.stream().filter(count -> count.stage == stage).toList();
    Map<Integer, Long> attempts = new HashMap<>();
    counts.forEach(count -> attempts.merge(count.partition, count.attempt, Math::max));
    Map<List<String>, Long> rows = new HashMap<>();
    for (Count count : counts) {
      if (Objects.equals(attempts.get(count.partition), count.attempt)) {
        rows.merge(List.of(count.field, count.constraint), count.rows, Long::sum);
      }
    }
    return rows.entrySet().stream()
        .map(
            total ->
                new RuntimeViolation(
                    total.getKey().get(0), total.getKey().get(1), total.getValue()))
        .sorted(
            Comparator.comparing(RuntimeViolation::field)
                .thenComparing(RuntimeViolation::constraint))
        .toList();
  }
}
