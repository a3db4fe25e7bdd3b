package com.invaract.sparkadapter.internal.shim;

import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.testing.Job;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("core")
class SelectiveEventQueueTest {
  @RegisterExtension final Job job = new Job().interpreted();

  @Test
  void takesOnlyItsEventsAndKeepsTheirOrder() throws TimeoutException {
    SparkContext context = job.plain().sparkContext();
    List<Class<?>> heard = new CopyOnWriteArrayList<>();
    SparkListener listener =
        new SparkListener() {
          @Override
          public void onTaskEnd(SparkListenerTaskEnd task) {
            heard.add(task.getClass());
          }

          @Override
          public void onOtherEvent(SparkListenerEvent event) {
            heard.add(event.getClass());
          }
        };
    SelectiveEventQueue.open(
        context,
        "selective",
        Set.of(SparkListenerSQLExecutionStart.class),
        Set.of(SparkListenerSQLExecutionEnd.class));
    context.listenerBus().addToQueue(listener, "selective");
    try {
      job.plain().range(3).collectAsList();
      context.listenerBus().waitUntilEmpty(60_000);
    } finally {
      context.listenerBus().removeListener(listener);
    }

    assertThat(heard)
        .containsExactly(
            SparkListenerSQLExecutionStart.class,
            SparkListenerSQLExecutionEnd.class,
            SelectiveEventQueue.Filler.class);
  }
}
