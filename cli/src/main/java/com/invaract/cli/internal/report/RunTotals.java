package com.invaract.cli.internal.report;

import static com.invaract.cli.internal.report.Readiness.BLOCKED;
import static com.invaract.cli.internal.report.Readiness.FAILING;
import static com.invaract.cli.internal.report.Readiness.UNKNOWN;

import com.invaract.cli.internal.output.OutputText;
import com.invaract.contract.Position;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** What the events of one run of a job add up to, in whatever order they come. */
final class RunTotals {
  /** Orders runs by their start where it is known, since a long run may end after a later one. */
  static final Comparator<RunTotals> AGE =
      Comparator.<RunTotals>comparingLong(run -> run.started > 0 ? run.started : run.lastEvent)
          .thenComparingLong(run -> run.lastEvent)
          .thenComparing(run -> run.id);

  final String id;
  long started;
  long lastEvent;
  String contract = "";
  String owner = "";

  private final BlockerSet blockers = new BlockerSet();
  private final BlockerSet unwritten = new BlockerSet();
  private final DryRunFindings dryRun = new DryRunFindings();
  private long writes;
  private long passedChecks;
  private long failedChecks;
  private long warnedChecks;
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
      case CONTRACT_INFERENCE -> dryRun.inference(event, position);
      case DRY_RUN_SUMMARY -> dryRun.summary(event, position);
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
    for (EventObject violation : violations) {
      if (!Blocker.typeOf(violation).equals(Blocker.MISSING_OUTPUT)) {
        blockers.add(Blocker.of(effect, violation, position));
      } else if (event.node().path("failsJob").asBoolean()) {
        blockers.add(Blocker.of(FAILING, violation, position));
      } else {
        unwritten.add(Blocker.of(Readiness.PASSING, violation, position));
      }
    }
    if (violations.isEmpty()) {
      blockers.add(
          new Blocker(effect, "CHECK_NOT_PASSED", "a check ended as '" + status + "'", position));
    }
  }

  private void write(EventObject event, Position position) {
    writes++;
    for (EventObject broken : event.objects("runtimeViolations")) {
      String message =
          "rows of '%s' break %s".formatted(broken.text("field"), broken.text("constraint"));
      message = event.text("location") + ": " + message;
      blockers.add(new Blocker(BLOCKED, Blocker.BAD_ROWS, message, position));
    }
  }

  boolean isDryRun() {
    return !dryRun.isEmpty();
  }

  /** Dry-run mode announces each write with an inference. */
  long writeCount() {
    return Math.max(writes, dryRun.writeCount());
  }

  /** The blockers that events named. */
  List<Blocker> named() {
    return Stream.concat(blockers.list().stream(), dryRun.named().stream()).toList();
  }

  /** The reported blockers, and one if an expected event is missing. The worst come first. */
  List<Blocker> blockers() {
    List<Blocker> all = new ArrayList<>(blockers.list());
    if (wasStopped()) {
      unwritten.list().forEach(missing -> all.add(missing.withEffect(FAILING)));
    }
    // The one event of the outputs that were never written counts as a check.
    long ofUnwritten = unwritten.list().isEmpty() ? 0 : 1;
    long broken = failedChecks + warnedChecks - ofUnwritten;
    if (isDryRun()) {
      all.addAll(dryRun.blockers(lastPosition));
    } else if (all.isEmpty() && broken > 0) {
      String message = OutputText.count(broken, "check") + " found violations";
      all.add(
          new Blocker(
              failedChecks > 0 ? FAILING : BLOCKED, "CHECK_NOT_PASSED", message, lastPosition));
    } else if (all.isEmpty() && passedChecks + ofUnwritten == 0) {
      all.add(Blocker.missingEvents("the run has no CONTRACT_VALIDATION", lastPosition));
    }
    all.sort(Blocker.ORDER);
    return all;
  }

  /** What is worth knowing, and doesn't hold the job back. */
  List<Blocker> notes() {
    return wasStopped()
        ? dryRun.notes()
        : Stream.concat(unwritten.list().stream(), dryRun.notes().stream()).toList();
  }

  /** Then an output that is missing is part of the failure. */
  private boolean wasStopped() {
    return blockers.list().stream().anyMatch(blocker -> blocker.effect() == FAILING);
  }
}
