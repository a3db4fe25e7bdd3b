package com.invaract.sparkadapter.internal.table;

import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.testing.Technology;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The short run of what {@code dev/soundness stored} runs at length. */
class RoundTripTest {
  @Test
  void whatPassesMeetsTheContractAndWhatIsRejectedChangesNothing() {
    RoundTrip trip = new RoundTrip();
    LongStream.range(0, 20).forEach(trip::run);

    assertThat(trip.faults).isEmpty();
    assertThat(trip.counts)
        .containsOnlyKeys(RoundTrip.TECHNOLOGIES.stream().filter(Technology::isInstalled).toList());
    assertThat(trip.counts.values())
        .allSatisfy(
            count -> {
              assertThat(count.passed).isPositive();
              assertThat(count.rejected).isPositive();
            });
  }
}
