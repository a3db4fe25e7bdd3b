package com.invaract.cli.internal.report;

import com.invaract.contract.Position;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** One job's events: its latest few runs in full, and only counts for the rest. */
final class JobHistory {
  /** Several runs are kept, because without start times the latest is known only at the end. */
  private static final int RUNS_KEPT = 4;

  private final String name;
  private final Map<String, RunTotals> runs = new HashMap<>();
  private final Set<String> blockerTypes = new TreeSet<>();
  private final Map<String, Long> violations = new TreeMap<>();
  private long runCount;

  JobHistory(String name) {
    this.name = name;
  }

  void add(EventType type, EventObject event, String runId, boolean firstOfRun, Position position) {
    if (firstOfRun) {
      runCount++;
    }
    RunTotals run = runs.computeIfAbsent(runId, RunTotals::new);
    run.add(type, event, position);
    run.named().forEach(blocker -> blockerTypes.add(blocker.type()));
    long latestStart = runs.values().stream().mapToLong(kept -> kept.started).max().orElseThrow();
    runs.values().removeIf(kept -> kept.started > 0 && kept.started < latestStart);
    if (runs.size() > RUNS_KEPT) {
      runs.remove(Collections.min(runs.values(), RunTotals.AGE).id);
    }
    event.objects("runtimeViolations").forEach(unused -> count(Blocker.BAD_ROWS));
    for (String key : List.of("violations", "selfCheckViolations")) {
      event.objects(key).forEach(violation -> count(Blocker.typeOf(violation)));
    }
  }

  private void count(String violationType) {
    violations.merge(violationType, 1L, Long::sum);
  }

  JobStatus job() {
    RunTotals latest = Collections.max(runs.values(), RunTotals.AGE);
    List<Blocker> blockers = latest.blockers();
    Readiness clean = latest.isDryRun() ? Readiness.READY : Readiness.PASSING;
    Set<String> earlier = new TreeSet<>(blockerTypes);
    blockers.forEach(blocker -> earlier.remove(blocker.type()));
    return new JobStatus(
        name,
        blockers.isEmpty() ? clean : blockers.get(0).effect(),
        latest.owner,
        latest.contract,
        runCount,
        latest.lastEvent,
        latest.writeCount(),
        blockers,
        latest.notes(),
        List.copyOf(earlier),
        violations);
  }
}
