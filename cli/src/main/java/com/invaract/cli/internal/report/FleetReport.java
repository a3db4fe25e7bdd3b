package com.invaract.cli.internal.report;

import com.invaract.cli.internal.output.OutputText;
import com.invaract.contract.Problem;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The state of every job that a set of event files tells of.
 *
 * @param jobs those that need attention first, then by name
 * @param flows which job reads or writes which dataset, over all runs
 */
public record FleetReport(List<JobStatus> jobs, List<Flow> flows, Intake intake) {
  /** A job reads a dataset, or writes it. */
  public record Flow(String job, String dataset, boolean writes) {}

  /**
   * What was read.
   *
   * @param events not counting duplicates
   * @param firstSkipped the first of the {@code skipped} lines
   * @param notes what else the report leaves out
   * @param from time of the earliest event; 0 when none has one
   */
  public record Intake(
      long files,
      long events,
      long duplicates,
      long skipped,
      List<Problem> firstSkipped,
      List<Problem> notes,
      long from,
      long to) {
    @Override
    public String toString() {
      return "%s from %s; %s ignored, %s skipped"
          .formatted(
              OutputText.count(events, "event"),
              OutputText.count(files, "file"),
              OutputText.count(duplicates, "duplicate"),
              OutputText.count(skipped, "line"));
    }
  }

  /** How often one type of violation or blocker occurs, and in how many jobs. */
  public record Tally(String type, long count, long jobs) {}

  public long count(Readiness readiness) {
    return jobs.stream().filter(job -> job.readiness() == readiness).count();
  }

  /** Over all runs, the commonest first. */
  public List<Tally> violations() {
    return tally(jobs.stream().flatMap(job -> job.violations().entrySet().stream()));
  }

  /** In the latest runs, counted once for each job; the commonest first. */
  public List<Tally> blockers() {
    return tally(
        jobs.stream().flatMap(job -> job.blockerTypes().stream()).map(type -> Map.entry(type, 1L)));
  }

  private static List<Tally> tally(Stream<Map.Entry<String, Long>> countsByJob) {
    Map<String, Tally> tallies = new TreeMap<>();
    countsByJob.forEach(
        entry ->
            tallies.merge(
                entry.getKey(),
                new Tally(entry.getKey(), entry.getValue(), 1),
                (a, b) -> new Tally(a.type(), a.count() + b.count(), a.jobs() + b.jobs())));
    return tallies.values().stream()
        .sorted(Comparator.comparingLong(Tally::count).reversed())
        .toList();
  }
}
