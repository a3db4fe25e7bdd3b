package com.invaract.sparkadapter.internal.shim;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.invaract.sparkadapter.testing.Job;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.StreamingQueryManager;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("core")
class StreamOptionsTest {
  @RegisterExtension final Job job = new Job();

  @Test
  void aManagerThatTheJobTookEarlierStillSeesItsStreams() throws Exception {
    StreamingQueryManager earlier = job.under(out(ORDERS)).spark().streams();
    StreamingQuery query =
        job.spark().readStream().format("rate").load().writeStream().format("noop").start();
    StreamingQueryManager later = job.spark().streams();

    assertThat(later).isNotSameAs(earlier);
    assertThat(later.active()).containsExactly(earlier.get(query.id()));
    assertThat(later.listListeners()).isEqualTo(earlier.listListeners());
    query.stop();
    assertThat(earlier.awaitAnyTermination(60_000)).isTrue();
    assertThat(later.awaitAnyTermination(60_000)).isTrue();
    assertThat(earlier.active()).isEmpty();
    later.resetTerminated();
    assertThat(earlier.awaitAnyTermination(1)).isFalse();
    assertThatThrownBy(StreamOptions::ofStartingStream).hasMessageContaining("can't see");
  }
}
