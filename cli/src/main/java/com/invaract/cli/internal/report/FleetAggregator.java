package com.invaract.cli.internal.report;

import com.invaract.cli.internal.output.JsonOutput;
import com.invaract.cli.internal.output.OutputText;
import com.invaract.contract.InvalidFileException;
import com.invaract.contract.Position;
import com.invaract.contract.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;

/** Folds events into a report. Memory grows with the jobs, and by a hash for each event and run. */
public final class FleetAggregator {
  static final int JOB_LIMIT = 20_000;
  private static final int SKIPPED_NAMED = 100;

  private final Map<String, JobHistory> jobs = new HashMap<>();
  private final LineageCollector lineage = new LineageCollector();
  private final SeenHashes seenEvents = new SeenHashes();
  private final SeenHashes seenRuns = new SeenHashes();
  private final List<Problem> firstSkipped = new ArrayList<>();
  private final LongConsumer progress;
  private long files;
  private long events;
  private long duplicates;
  private long skipped;
  private long from;
  private long to;

  /** Tells {@code progress} the number of events after each one. */
  public FleetAggregator(LongConsumer progress) {
    this.progress = progress;
  }

  public void read(Path file) {
    files++;
    EventFiles.read(file, new EventScanner.Listener(this::add, this::skip));
  }

  public FleetReport report() {
    List<Problem> notes = new ArrayList<>(lineage.notes());
    if (skipped > SKIPPED_NAMED) {
      String more = "skipped " + OutputText.count(skipped - SKIPPED_NAMED, "more line");
      notes.add(0, Problem.warning(Position.NONE, more));
    }
    return new FleetReport(
        jobs.values().stream()
            .map(JobHistory::job)
            .sorted(Comparator.comparing(JobStatus::readiness).thenComparing(JobStatus::name))
            .toList(),
        lineage.flows(),
        new FleetReport.Intake(
            files, events, duplicates, skipped, List.copyOf(firstSkipped), notes, from, to));
  }

  private void add(EventObject event, Position position) {
    String typeName = event.text("eventType");
    Optional<EventType> type = EventType.named(typeName);
    if (type.isEmpty()) {
      skip("an event of the unknown type " + OutputText.cut(typeName, 80), position);
    } else if (event.number("schemaVersion") > 1) {
      skip("an event of the later schemaVersion " + event.number("schemaVersion"), position);
    } else if (seenEvents.add(
        event.text("eventId").isEmpty()
            ? JsonOutput.sorted(event.node()).toString()
            : event.text("eventId"))) {
      count(type.get(), event, position);
    } else {
      duplicates++;
    }
  }

  private void count(EventType type, EventObject event, Position position) {
    EventObject job = event.object("job");
    String contract = event.text("contract");
    String contractId =
        contract.contains("@") ? contract.substring(0, contract.lastIndexOf('@')) : contract;
    String name = first(job.text("jobId"), contractId, job.text("name"), "(unnamed)");
    JobHistory history = jobs.computeIfAbsent(name, JobHistory::new);
    requireWithinLimit(jobs.size(), position);
    String runId = first(job.text("runId"), event.text("runId"), job.text("startTimeMs"));
    history.add(type, event, runId, seenRuns.add(name + "\n" + runId), position);
    lineage.add(name, type, event, position);
    long time = event.number("timestamp");
    if (time > 0) {
      from = from == 0 ? time : Math.min(from, time);
      to = Math.max(to, time);
    }
    progress.accept(++events);
  }

  static void requireWithinLimit(int jobs, Position position) {
    if (jobs > JOB_LIMIT) {
      String message =
          "more than %s; set spark.invaract.jobId, so that the runs of a job count as one job"
              .formatted(OutputText.count(JOB_LIMIT, "job"));
      throw new InvalidFileException(List.of(Problem.error(position, message)));
    }
  }

  private void skip(String why, Position position) {
    if (++skipped <= SKIPPED_NAMED) {
      firstSkipped.add(Problem.warning(position, "skipped " + why));
    }
  }

  /** The first that is not empty. */
  static String first(String... texts) {
    for (String text : texts) {
      if (!text.isEmpty()) {
        return text;
      }
    }
    return "";
  }
}
