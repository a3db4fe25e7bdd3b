package com.invaract.cli.internal.report;

import static java.util.stream.Collectors.joining;

import com.invaract.cli.internal.output.CheckedItem;
import com.invaract.cli.internal.output.CommandResult;
import com.invaract.cli.internal.output.Diagnostic;
import com.invaract.cli.internal.output.Diagnostic.Severity;
import com.invaract.cli.internal.output.OutputText;
import com.invaract.cli.internal.report.FleetReport.Intake;
import com.invaract.contract.Position;
import com.invaract.contract.Problem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A fleet's report as findings: one result for each job, and one for the event files. */
public final class ReportFindings {
  private ReportFindings() {}

  public static CommandResult of(FleetReport report) {
    List<CheckedItem> results =
        new ArrayList<>(report.jobs().stream().map(ReportFindings::job).toList());
    Intake intake = report.intake();
    List<Diagnostic> aboutFiles = aboutFiles(intake);
    if (!aboutFiles.isEmpty()) {
      results.add(new CheckedItem("(event files)", aboutFiles));
    }
    String counts =
        Arrays.stream(Readiness.values())
            .filter(readiness -> report.count(readiness) > 0)
            .map(
                readiness ->
                    ", " + OutputText.number(report.count(readiness)) + " " + readiness.key())
            .collect(joining())
            .replaceFirst(",", ":");
    return new CommandResult(
        results,
        OutputText.count(report.jobs().size(), "job") + counts + ". " + intake + ".",
        Map.of(
            "files", intake.files(),
            "events", intake.events(),
            "duplicates", intake.duplicates(),
            "skippedLines", intake.skipped(),
            "violations",
                report.violations().stream()
                    .collect(Collectors.toMap(FleetReport.Tally::type, FleetReport.Tally::count)),
            "lineage", report.flows().stream().map(ReportFindings::flow).toList()));
  }

  private static Map<String, String> flow(FleetReport.Flow flow) {
    String access = flow.writes() ? "write" : "read";
    return Map.of("job", flow.job(), "dataset", flow.dataset(), "access", access);
  }

  private static CheckedItem job(JobStatus job) {
    List<Diagnostic> findings = new ArrayList<>();
    for (Blocker blocker : Stream.concat(job.blockers().stream(), job.notes().stream()).toList()) {
      String remediation = blocker.remediation().isEmpty() ? null : blocker.remediation();
      findings.add(
          new Diagnostic(
              switch (blocker.effect()) {
                case READY -> Severity.NOTE;
                case PASSING -> Severity.WARNING;
                default -> Severity.ERROR;
              },
              blocker.type(),
              job.name() + ": " + blocker.message(),
              remediation,
              blocker.position()));
    }
    if (job.readiness().isFine() && !job.earlier().isEmpty()) {
      String earlier = String.join(", ", job.earlier());
      String message = job.name() + ": the latest run is clean, but an earlier one had " + earlier;
      findings.add(new Diagnostic(Severity.WARNING, "EARLIER_RUN", message, Position.NONE));
    }
    return new CheckedItem(
        job.name(),
        findings,
        Map.of(
            "status", job.readiness().name(),
            "owner", job.owner(),
            "contract", job.contract(),
            "runs", job.runs(),
            "lastSeen", job.lastSeen(),
            "writes", job.writes(),
            "violations", job.violations()));
  }

  private static List<Diagnostic> aboutFiles(Intake intake) {
    List<Diagnostic> findings = new ArrayList<>();
    for (Problem line : intake.firstSkipped()) {
      findings.add(Diagnostic.of(Severity.WARNING, "SKIPPED_LINE", line));
    }
    for (Problem note : intake.notes()) {
      findings.add(Diagnostic.of(Severity.WARNING, "LEFT_OUT", note));
    }
    if (intake.events() == 0) {
      findings.add(
          new Diagnostic(Severity.ERROR, "NO_EVENTS", "these files hold no event", Position.NONE));
    }
    return findings;
  }
}
