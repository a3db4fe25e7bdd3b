package com.invaract.enforcement.internal.staging;

import com.invaract.enforcement.spi.DatasetChange;
import com.invaract.enforcement.spi.DatasetChange.Kind;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;

/**
 * An output whose changes Invaract has undone. A job that caught the error doesn't know of that. It
 * may append to rows that it takes for deleted, or drop a table that it takes for renamed aside.
 */
record RestoredOutput(HalfWrittenOutput before) {
  boolean isStartedOverBy(DatasetChange change) {
    return before.wasRenamed()
        ? before.isRenamedBy(change)
        : (changesRows(change) && change.kind() != Kind.WRITE);
  }

  boolean isMistakenBy(DatasetChange change) {
    return changesRows(change) && !isStartedOverBy(change);
  }

  Violation refusal(String command) {
    return Violation.of(
            ViolationType.UNVERIFIABLE_WRITE,
            "%s would change output '%s' after Invaract undid this application's %s, and the job may not know that it was undone"
                .formatted(command, before.output.name(), before.causes()),
            "Repeat that statement first, or run the job again from its start.")
        .withLocation(before.dataset.location())
        .withValues(null, command)
        .withPosition(before.output.position().of("whenHalfWritten"));
  }

  private boolean changesRows(DatasetChange change) {
    return change.kind() != Kind.ALTER && SameDataset.holds(before.dataset, change.target());
  }
}
