package com.invaract.sparkadapter.internal.metrics;

import com.invaract.enforcement.spi.WriteMetrics;
import com.invaract.sparkadapter.internal.statement.WriteCounts;
import com.invaract.verification.notification.WriteEvent.RuntimeViolation;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A write that has succeeded. */
record CompletedWrite(
    WriteTarget target,
    WriteCounts outcome,
    long nanos,
    List<RuntimeViolation> badRows,
    @Nullable Long quarantined) {
  WriteMetrics metrics() {
    return new WriteMetrics(
        TimeUnit.NANOSECONDS.toMillis(nanos),
        outcome.rows(),
        outcome.bytes(),
        outcome.files(),
        outcome.deltaVersion(),
        outcome.icebergSnapshotId(),
        badRows,
        quarantined);
  }

  CompletedWrite plus(CompletedWrite later) {
    return new CompletedWrite(
        target,
        outcome.plus(later.outcome),
        nanos + later.nanos,
        Stream.concat(badRows.stream(), later.badRows.stream()).toList(),
        Stream.of(quarantined, later.quarantined)
            .filter(Objects::nonNull)
            .reduce(Long::sum)
            .orElse(null));
  }
}
