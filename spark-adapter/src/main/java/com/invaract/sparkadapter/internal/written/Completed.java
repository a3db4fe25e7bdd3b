package com.invaract.sparkadapter.internal.written;

import com.invaract.sparkadapter.internal.connector.Outcome;
import com.invaract.verification.notification.WriteEvent.RuntimeViolation;
import java.util.List;
import java.util.stream.Stream;

/** A write that has succeeded. */
record Completed(Target target, Outcome outcome, long nanos, List<RuntimeViolation> badRows) {
  Completed plus(Completed later) {
    return new Completed(
        target,
        outcome.plus(later.outcome),
        nanos + later.nanos,
        Stream.concat(badRows.stream(), later.badRows.stream()).toList());
  }
}
