package com.invaract.cli.internal.report;

import static com.invaract.cli.internal.report.Readiness.BLOCKED;
import static com.invaract.cli.internal.report.Readiness.FAILING;
import static com.invaract.cli.internal.report.Readiness.UNKNOWN;

import com.invaract.cli.internal.output.OutputText;
import com.invaract.contract.Position;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What the events of one run of a job add up to, in whatever order they come. */
final class RunTotals {
  /** Orders runs by their start where it is known, since a long run may end after a later one. */
  static final Comparator<RunTotals> AGE =
      Comparator.<RunTotals>comparingLong(run -> run.started > 0 ? run.started : run.lastEvent)
          .thenComparingLong(run -> run.lastEvent)
          .thenComparing(run -> run.id);

  /** How many distinct blockers are kept. Past that, only the first of each new type is. */
  private static final int BLOCKER_LIMIT = 20;

  /** What a DRY_RUN_SUMMARY says. */
  private record Summary(Map<String, Long> writesByStatus, String mergeStatus) {
    long writes() {
      return writesByStatus.values().stream().mapToLong(Long::longValue).sum();
    }
  }

  final String id;
  long started;
  long lastEvent;
  String contract = "";
  String owner = "";

  private final Set<Blocker> blockers = new TreeSet<>(Blocker.ORDER);

  private long writes;
  private long inferences;
  private long passedChecks;
  private long failedChecks;
  private long warnedChecks;
  private @Nullable Summary summary;
  private Position lastPosition = Position.NONE;

  RunTotals(String id) {
    this.id = id;
  }

  void add(EventType type, EventObject event, Position position) {
    EventObject job = event.object("job");
    started = Math.max(started, job.number("startTimeMs"));
    if (event.number("timestamp") >= lastEvent) {
      lastEvent = event.number("timestamp");
      lastPosition = position;
    }
    contract = FleetAggregator.first(contract, event.text("contract"));
    EventObject metadata = event.object("metadata");
    EventObject attributes = job.object("attributes");
    owner =
        FleetAggregator.first(
            owner,
            metadata.text("owner"),
            metadata.text("team"),
            attributes.text("owner"),
            attributes.text("team"));
    switch (type) {
      case CONTRACT_VALIDATION -> validation(event, position);
      case CONTRACT_INFERENCE -> inference(event, position);
      case DRY_RUN_SUMMARY -> summary(event, position);
      case WRITE -> write(event, position);
      case JOB_SUMMARY -> {
        passedChecks += event.number("checksPassed");
        failedChecks += event.number("checksFailed");
        warnedChecks += event.number("checksWarned");
      }
    }
  }

  private void validation(EventObject event, Position position) {
    String status = event.text("status");
    if (status.equals("PASSED")) {
      passedChecks++;
      return;
    }
    Readiness effect =
        status.equals("FAILED") ? FAILING : status.equals("WARNED") ? BLOCKED : UNKNOWN;
    List<EventObject> violations = event.objects("violations");
    violations.forEach(violation -> block(Blocker.of(effect, violation, position)));
    if (violations.isEmpty()) {
      block(new Blocker(effect, "CHECK_NOT_PASSED", "a check ended as '" + status + "'", position));
    }
  }

  private void write(EventObject event, Position position) {
    writes++;
    for (EventObject broken : event.objects("runtimeViolations")) {
      String message =
          "rows of '%s' break %s".formatted(broken.text("field"), broken.text("constraint"));
      message = event.text("location") + ": " + message;
      block(new Blocker(BLOCKED, Blocker.BAD_ROWS, message, position));
    }
  }

  private void inference(EventObject event, Position position) {
    inferences++;
    String status = FleetAggregator.first(event.text("status"), "UNKNOWN");
    String location = event.text("writeLocation");
    String place = location.isEmpty() ? "" : location + ": ";
    String diagnostics = String.join("; ", event.texts("diagnostics"));
    if (!status.equals("INFERRED")) {
      String reason = FleetAggregator.first(event.text("reason"), diagnostics, status);
      block(new Blocker(BLOCKED, status, place + reason, position));
    }
    String selfCheck = event.text("selfCheck");
    if (selfCheck.isEmpty() ? status.equals("INFERRED") : !selfCheck.equals("PASSED")) {
      String why =
          FleetAggregator.first(String.join("; ", event.texts("selfCheckViolations")), diagnostics);
      String outcome = "the draft's self-check is " + FleetAggregator.first(selfCheck, "missing");
      String message = place + outcome + (why.isEmpty() ? "" : ": " + why);
      block(new Blocker(BLOCKED, "SELF_CHECK", message, position));
    }
  }

  private void summary(EventObject event, Position position) {
    EventObject counts = event.object("statusCounts");
    Map<String, Long> writesByStatus = new TreeMap<>();
    counts
        .node()
        .fieldNames()
        .forEachRemaining(status -> writesByStatus.put(status, counts.number(status)));
    writesByStatus.remove("NO_WRITES_OBSERVED");
    summary = new Summary(writesByStatus, event.text("mergeStatus"));
    if (event.text("mergeStatus").equals("CONFLICT")) {
      List<String> conflicts = event.texts("mergeConflicts");
      for (String conflict : conflicts.isEmpty() ? List.of("two drafts disagree") : conflicts) {
        block(new Blocker(BLOCKED, "CONFLICT", conflict, position));
      }
    }
  }

  private void block(Blocker blocker) {
    if (blockers.size() < BLOCKER_LIMIT
        || blockers.stream()
            .noneMatch(
                kept -> kept.effect() == blocker.effect() && kept.type().equals(blocker.type()))) {
      blockers.add(blocker);
    }
  }

  boolean isDryRun() {
    return inferences > 0 || summary != null;
  }

  /** Dry-run mode announces each write with an inference. */
  long writeCount() {
    return Math.max(writes, summary == null ? inferences : Math.max(inferences, summary.writes()));
  }

  /** The blockers that events named. */
  Set<Blocker> named() {
    return blockers;
  }

  /** The reported blockers, and one if an expected event is missing. The worst come first. */
  List<Blocker> blockers() {
    List<Blocker> all = new ArrayList<>(blockers);
    if (summary != null) {
      gaps(summary, all);
    } else if (isDryRun()) {
      all.add(missing("the dry run has no DRY_RUN_SUMMARY"));
    } else if (all.isEmpty() && failedChecks + warnedChecks > 0) {
      String message = OutputText.count(failedChecks + warnedChecks, "check") + " found violations";
      all.add(
          new Blocker(
              failedChecks > 0 ? FAILING : BLOCKED, "CHECK_NOT_PASSED", message, lastPosition));
    } else if (all.isEmpty() && passedChecks == 0) {
      all.add(missing("the run has no CONTRACT_VALIDATION"));
    }
    all.sort(Blocker.ORDER);
    return all;
  }

  private void gaps(Summary summary, List<Blocker> all) {
    for (Map.Entry<String, Long> entry : summary.writesByStatus().entrySet()) {
      String status = entry.getKey();
      long count = entry.getValue();
      if (count > 0
          && !status.equals("INFERRED")
          && all.stream().noneMatch(blocker -> blocker.type().equals(status))) {
        String message = OutputText.count(count, "write") + " ended as " + status;
        all.add(new Blocker(BLOCKED, status, message, lastPosition));
      }
    }
    if (!all.isEmpty()) {
      return;
    }
    if (summary.writes() == 0) {
      all.add(new Blocker(UNKNOWN, "NO_WRITES_OBSERVED", "the dry run saw no write", lastPosition));
    } else if (inferences < summary.writes()) {
      all.add(
          missing(
              "the summary counts %s, but only %s can be seen to pass a self-check"
                  .formatted(OutputText.count(summary.writes(), "write"), inferences)));
    } else if (!summary.mergeStatus().equals("MERGED")) {
      String message = "mergeStatus is '" + summary.mergeStatus() + "'";
      all.add(new Blocker(UNKNOWN, "NOT_MERGED", message, lastPosition));
    }
  }

  private Blocker missing(String what) {
    return new Blocker(UNKNOWN, "EVENTS_MISSING", what, lastPosition);
  }
}
