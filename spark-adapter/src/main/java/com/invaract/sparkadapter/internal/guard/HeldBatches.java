package com.invaract.sparkadapter.internal.guard;

import com.invaract.verification.Violation;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;

/**
 * Computes and keeps each batch of one stream before its sink sees a row. A second pass would read
 * the source and update the stream's state twice.
 */
public final class HeldBatches implements Serializable {
  private static final long serialVersionUID = 1;

  private final transient BadRowTally tally;
  private final transient List<RowCheck> tolerated;
  private final transient Rejections rejections;
  private transient @Nullable RDD<InternalRow> previous;

  /** The tally has the bad rows of the checks that have a tolerance. */
  HeldBatches(BadRowTally tally, List<RowCheck> tolerated, Rejections rejections) {
    this.tally = tally;
    this.tolerated = tolerated;
    this.rejections = rejections;
  }

  /** For a continuous or real-time stream, whose rows can't be held. */
  void requireNoTolerance() {
    if (!tolerated.isEmpty()) {
      throw new IllegalStateException(
          "A continuous or real-time stream has no batches to apply a tolerance to. Remove the tolerance, or use a micro-batch trigger.");
    }
  }

  synchronized RDD<InternalRow> hold(RDD<InternalRow> rows) {
    if (previous != null) {
      previous.unpersist(false);
    }
    RDD<InternalRow> held =
        rows.toJavaRDD().map(new Copy()).persist(StorageLevel.MEMORY_AND_DISK_SER()).rdd();
    previous = held;
    long count = held.count();
    List<Violation> violations = new ArrayList<>();
    for (RowCheck check : tolerated) {
      long bad = tally.soFar(check.entry(), rows.context());
      rejections.pastTolerance(check, bad, count).ifPresent(violations::add);
    }
    if (!violations.isEmpty()) {
      held.unpersist(false);
      throw rejections.of(violations);
    }
    return held;
  }

  /** Spark reuses one object for all of a partition's rows. */
  private static final class Copy implements Function<InternalRow, InternalRow> {
    private static final long serialVersionUID = 1;

    @Override
    public InternalRow call(InternalRow row) {
      return row.copy();
    }
  }
}
