package com.invaract.sparkadapter.internal.guard;

import org.apache.spark.TaskContext;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Counts the row, and lets it through. */
final class BadRowCounter implements BadRowHandler {
  private static final long serialVersionUID = 1;

  private final BadRowTally tally;
  private final String field;
  private final String constraint;
  private transient BadRowTally.@Nullable Count count;

  BadRowCounter(BadRowTally tally, RowCheck check) {
    this.tally = tally;
    this.field = check.entry().field();
    this.constraint = check.entry().constraint();
  }

  BadRowTally tally() {
    return tally;
  }

  @Override
  public void broken(UTF8String value) {
    TaskContext task = TaskContext.get();
    if (count == null || !count.isBy(task)) {
      count = tally.open(field, constraint, task);
    }
    count.rows++;
  }

  @Override
  public String toString() {
    return field + " " + constraint;
  }
}
