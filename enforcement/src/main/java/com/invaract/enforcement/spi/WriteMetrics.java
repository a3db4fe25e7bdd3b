package com.invaract.enforcement.spi;

import com.invaract.verification.notification.WriteEvent.RuntimeViolation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a write stored, and the commit that holds it. A part that isn't known is null. */
public record WriteMetrics(
    long durationMs,
    @Nullable Long rows,
    @Nullable Long bytes,
    @Nullable Long files,
    @Nullable Long deltaVersion,
    @Nullable Long icebergSnapshotId,
    List<RuntimeViolation> badRows,
    @Nullable Long quarantinedRows) {
  /** Of a write that has no quarantine. */
  public WriteMetrics(
      long durationMs,
      @Nullable Long rows,
      @Nullable Long bytes,
      @Nullable Long files,
      @Nullable Long deltaVersion,
      @Nullable Long icebergSnapshotId,
      List<RuntimeViolation> badRows) {
    this(durationMs, rows, bytes, files, deltaVersion, icebergSnapshotId, badRows, null);
  }
}
