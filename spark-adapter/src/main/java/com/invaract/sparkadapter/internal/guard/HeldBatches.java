package com.invaract.sparkadapter.internal.guard;

import java.io.Serializable;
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

  private transient @Nullable RDD<InternalRow> previous;

  HeldBatches() {}

  synchronized RDD<InternalRow> hold(RDD<InternalRow> rows) {
    if (previous != null) {
      previous.unpersist(false);
    }
    RDD<InternalRow> held =
        rows.toJavaRDD().map(new Copy()).persist(StorageLevel.MEMORY_AND_DISK_SER()).rdd();
    previous = held;
    held.count();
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
