package com.invaract.sparkadapter.internal.metrics;

import static com.invaract.sparkadapter.testing.Contracts.out;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.invaract.sparkadapter.internal.hooks.RuleInstaller;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.Sessions;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.notification.WriteEvent;
import com.invaract.verification.notification.testing.Conditions;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class WritesTest {
  @RegisterExtension final Job job = new Job();

  @Test
  void sixteenThreadsInASessionAndItsChildrenEachGetTheirOwn() throws Exception {
    SparkSession spark = job.under(out("id long")).spark();

    Threads.together(
        16,
        n -> {
          SparkSession session =
              n % 2 == 0 ? spark : n % 4 == 1 ? spark.newSession() : Sessions.cloneOf(spark);
          session.range(0, n + 1, 1, 1).write().csv(job.out() + "/n=" + n);
        });

    assertThat(job.events(WriteEvent.class))
        .extracting(WriteEvent::location, WriteEvent::rowCount)
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, 16)
                .mapToObj(n -> tuple("file:" + job.out() + "/n=" + n, n + 1L))
                .toList());
    assertThat(writes().retained()).isZero();
  }

  @Test
  void keepsNothingOfAStatementThatNeverRan() throws Exception {
    job.under(out("id long"));

    assertThatThrownBy(() -> job.read("customers").write().parquet(job.out()))
        .isInstanceOf(ContractViolationException.class);

    Conditions.eventually(
        () -> {
          System.gc();
          return writes().retained() == 0;
        });
  }

  @Test
  void anotherSessionsWritesAreNotThisApplications() {
    job.under(out("id long")).spark();

    job.given(spark -> spark.range(1).write().csv(job.out()));

    assertThat(job.events(WriteEvent.class)).isEmpty();
  }

  private WriteTracker writes() {
    return RuleInstaller.applications(job.spark()).get(0).writes();
  }
}
