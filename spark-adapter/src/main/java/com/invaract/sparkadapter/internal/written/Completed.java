package com.invaract.sparkadapter.internal.written;

import com.invaract.enforcement.spi.WriteMetrics;
import com.invaract.sparkadapter.internal.connector.Outcome;
import com.invaract.verification.notification.WriteEvent.RuntimeViolation;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A write that has succeeded. */
record Completed(Target target, Outcome outcome, long nanos, List<RuntimeViolation> badRows) {
  WriteMetrics metrics() {
    return new WriteMetrics(
        TimeUnit.NANOSECONDS.toMillis(nanos),
        outcome.rows(),
        outcome.bytes(),
        outcome.files(),
        outcome.deltaVersion(),
        outcome.icebergSnapshotId(),
        badRows);
  }

  Completed plus(Completed later) {
    return new Completed(
        target,
        outcome.plus(later.outcome),
        nanos + later.nanos,
        Stream.concat(badRows.stream(), later.badRows.stream()).toList());
  }
}
