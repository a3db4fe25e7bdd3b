package com.invaract.cli.internal.report;

import static com.invaract.cli.internal.report.Readiness.BLOCKED;
import static com.invaract.cli.internal.report.Readiness.READY;
import static com.invaract.cli.internal.report.Readiness.UNKNOWN;

import com.invaract.cli.internal.output.OutputText;
import com.invaract.contract.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the events of one dry run say of its draft, in whatever order they come. */
final class DryRunFindings {
  private static final String DEGRADED = "INFERRED_DEGRADED";
  private static final String UNSUPPORTED = "SKIPPED_UNSUPPORTED";
  private static final String MERGE = "row-level DML (MERGE)";

  /**
   * What a DRY_RUN_SUMMARY says.
   *
   * @param isReviewed whether it judges the merged draft, which overrules those of single writes
   */
  private record Summary(Map<String, Long> writesByStatus, String mergeStatus, boolean isReviewed) {
    long writes() {
      return writesByStatus.values().stream().mapToLong(Long::longValue).sum();
    }
  }

  private final BlockerSet ofRun = new BlockerSet();
  private final BlockerSet ofWrites = new BlockerSet();
  private final BlockerSet notesOfRun = new BlockerSet();
  private final BlockerSet notesOfMerges = new BlockerSet();
  private long inferences;
  private long merges;
  private @Nullable Summary summary;

  void inference(EventObject event, Position position) {
    inferences++;
    String status = FleetAggregator.first(event.text("status"), "UNKNOWN");
    String location = event.text("writeLocation");
    String place = location.isEmpty() ? "" : location + ": ";
    List<String> diagnostics = event.texts("diagnostics");
    String message =
        place + FleetAggregator.first(event.text("reason"), String.join("; ", diagnostics), status);
    if (status.equals(DEGRADED)
        && diagnostics.size() == 1
        && diagnostics.get(0).startsWith(MERGE)) {
      merges++;
      notesOfMerges.add(note(message, position));
    } else if (status.equals(DEGRADED) || status.equals(UNSUPPORTED)) {
      ofWrites.add(new Blocker(BLOCKED, status, message, position));
    } else if (!status.equals("INFERRED")) {
      ofRun.add(new Blocker(BLOCKED, status, message, position));
    }
    if (!event.text("selfCheck").isEmpty() || status.equals("INFERRED")) {
      selfCheck(event, place, position).ifPresent(ofWrites::add);
    }
  }

  void summary(EventObject event, Position position) {
    EventObject counts = event.object("statusCounts");
    Map<String, Long> writesByStatus = new TreeMap<>();
    counts
        .node()
        .fieldNames()
        .forEachRemaining(status -> writesByStatus.put(status, counts.number(status)));
    writesByStatus.remove("NO_WRITES_OBSERVED");
    boolean isReviewed = !event.text("selfCheck").isEmpty();
    summary = new Summary(writesByStatus, event.text("mergeStatus"), isReviewed);
    if (event.text("mergeStatus").equals("CONFLICT")) {
      List<String> conflicts = event.texts("mergeConflicts");
      for (String conflict : conflicts.isEmpty() ? List.of("two drafts disagree") : conflicts) {
        ofRun.add(new Blocker(BLOCKED, "CONFLICT", conflict, position));
      }
    }
    if (isReviewed) {
      selfCheck(event, "", position).ifPresent(ofRun::add);
      event
          .texts("diagnostics")
          .forEach(doubt -> ofRun.add(new Blocker(BLOCKED, DEGRADED, doubt, position)));
      event.texts("notes").forEach(text -> notesOfRun.add(note(text, position)));
    }
  }

  boolean isEmpty() {
    return inferences == 0 && summary == null;
  }

  long writeCount() {
    return summary == null ? inferences : Math.max(inferences, summary.writes());
  }

  /** The blockers that events named, and that no later event can overrule. */
  List<Blocker> named() {
    List<Blocker> all = new ArrayList<>(ofRun.list());
    if (summary != null && !summary.isReviewed()) {
      all.addAll(ofWrites.list());
    }
    return all;
  }

  /** Those, and one if an expected event is missing. {@code last} is the run's last event. */
  List<Blocker> blockers(Position last) {
    List<Blocker> all = named();
    if (summary == null) {
      all.addAll(ofWrites.list());
      all.add(Blocker.missingEvents("the dry run has no DRY_RUN_SUMMARY", last));
    } else {
      gaps(summary, all, last);
    }
    return all;
  }

  List<Blocker> notes() {
    if (summary == null || !summary.isReviewed()) {
      return notesOfMerges.list();
    }
    List<Blocker> all = new ArrayList<>(notesOfRun.list());
    ofWrites.list().stream()
        .filter(skipped -> skipped.type().equals(UNSUPPORTED))
        .forEach(skipped -> all.add(note(skipped.message(), skipped.position())));
    return all;
  }

  private void gaps(Summary summary, List<Blocker> all, Position last) {
    for (Map.Entry<String, Long> entry : summary.writesByStatus().entrySet()) {
      String status = entry.getKey();
      long count = entry.getValue() - (status.equals(DEGRADED) ? merges : 0);
      boolean isOverruled =
          summary.isReviewed() && (status.equals(DEGRADED) || status.equals(UNSUPPORTED));
      if (count > 0
          && !isOverruled
          && !status.equals("INFERRED")
          && all.stream().noneMatch(blocker -> blocker.type().equals(status))) {
        String message = OutputText.count(count, "write") + " ended as " + status;
        all.add(new Blocker(BLOCKED, status, message, last));
      }
    }
    if (!all.isEmpty()) {
      return;
    }
    if (summary.writes() == 0) {
      all.add(new Blocker(UNKNOWN, "NO_WRITES_OBSERVED", "the dry run saw no write", last));
    } else if (inferences < summary.writes() && !summary.isReviewed()) {
      String message =
          "the summary counts %s, but the events show a self-check for only %s"
              .formatted(OutputText.count(summary.writes(), "write"), inferences);
      all.add(Blocker.missingEvents(message, last));
    } else if (!summary.mergeStatus().equals("MERGED")) {
      String message = "mergeStatus is '" + summary.mergeStatus() + "'";
      all.add(new Blocker(UNKNOWN, "NOT_MERGED", message, last));
    }
  }

  private static Optional<Blocker> selfCheck(EventObject event, String place, Position position) {
    String selfCheck = FleetAggregator.first(event.text("selfCheck"), "missing");
    if (selfCheck.equals("PASSED")) {
      return Optional.empty();
    }
    String why =
        FleetAggregator.first(
            String.join("; ", event.texts("selfCheckViolations")),
            String.join("; ", event.texts("diagnostics")));
    String message =
        place + "the draft's self-check is " + selfCheck + (why.isEmpty() ? "" : ": " + why);
    return Optional.of(new Blocker(BLOCKED, "SELF_CHECK", message, position));
  }

  private static Blocker note(String message, Position position) {
    return new Blocker(READY, "DRAFT_NOTE", message, position);
  }
}
