package com.invaract.sparkadapter.internal.metrics;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The writes of one statement, which Spark runs one after another. Those to the same dataset are
 * reported as one.
 */
final class PendingStatement {
  private final Map<String, Integer> toCome = new HashMap<>(2);
  private final Map<String, CompletedWrite> held = new LinkedHashMap<>(2);

  void expect(WriteTarget target) {
    toCome.merge(target.id().dataset().location(), 1, Integer::sum);
  }

  /** The write to report now, if any. */
  List<CompletedWrite> succeeded(PendingWrite write, long nanos) {
    String location = write.target().id().dataset().location();
    write
        .completed(nanos)
        .ifPresent(completed -> held.merge(location, completed, CompletedWrite::plus));
    boolean isLast = toCome.merge(location, -1, Integer::sum) <= 0;
    CompletedWrite whole = isLast ? held.remove(location) : null;
    return whole == null ? List.of() : List.of(whole);
  }

  /** Returns the earlier writes of a failed statement, which stay written. */
  List<CompletedWrite> failed() {
    return List.copyOf(held.values());
  }
}
