package com.invaract.sparkadapter.internal.guard;

import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;

/** Deletes a write's kept rows when the write ends, however it does. */
final class StoreRelease extends SparkListener {
  private final RowStore store;
  private final SparkContext context;
  private final long execution;

  private StoreRelease(RowStore store, SparkContext context, long execution) {
    this.store = store;
    this.context = context;
    this.execution = execution;
  }

  /** Outside an execution the plan is only being looked at, and Spark's cleaner frees the rows. */
  static void afterExecution(RowStore store, SparkContext context) {
    String id = context.getLocalProperty(SQLExecution.EXECUTION_ID_KEY());
    if (id != null) {
      context.addSparkListener(new StoreRelease(store, context, Long.parseLong(id)));
    }
  }

  @Override
  public void onOtherEvent(SparkListenerEvent event) {
    if (event instanceof SparkListenerSQLExecutionEnd end && end.executionId() == execution) {
      store.release();
      context.removeSparkListener(this);
    }
  }
}
