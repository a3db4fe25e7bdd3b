package com.invaract.cli.internal;

import com.invaract.cli.internal.html.ReportPage;
import com.invaract.cli.internal.output.CommandResult;
import com.invaract.cli.internal.output.TextOutput;
import com.invaract.cli.internal.report.FleetAggregator;
import com.invaract.cli.internal.report.FleetReport;
import com.invaract.cli.internal.report.JobStatus;
import com.invaract.cli.internal.report.JobTable;
import com.invaract.cli.internal.report.ProgressLine;
import com.invaract.cli.internal.report.ReportFindings;
import com.invaract.contract.spi.TextFiles;
import com.invaract.contract.spi.UserFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code invaract report}. */
@Command(
    name = "report",
    description =
        "Tells from event files which jobs are ready for enforcement, and what blocks the others.")
public final class ReportCommand extends Subcommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "EVENTS",
      description = "Event files, folders of them, or - for standard input.")
  private List<Path> paths = List.of();

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Also save the report as one page, with the lineage drawn.")
  private @Nullable Path page;

  private List<JobStatus> jobs = List.of();

  @Override
  protected CommandResult run() {
    if (page != null && Files.isRegularFile(page)) {
      requireReplaceable(page);
    }
    FleetReport report;
    try (ProgressLine progress = new ProgressLine(err(), ProgressLine.onTerminal())) {
      FleetAggregator fleet = new FleetAggregator(progress);
      for (Path path : paths) {
        UserFiles.walk(
            path,
            file -> {
              if (page == null || !UserFiles.identity(file).equals(UserFiles.identity(page))) {
                fleet.read(file);
              }
            });
      }
      report = fleet.report();
    }
    if (page != null) {
      UserFiles.write(page, ReportPage.html(report));
    }
    jobs = report.jobs();
    return ReportFindings.of(report);
  }

  @Override
  protected void printText(CommandResult outcome, PrintWriter out, PrintWriter err) {
    JobTable.print(jobs, out);
    TextOutput.print(outcome, out);
  }

  /** Keeps {@code --html *.jsonl}, typed with no page name, from overwriting an event file. */
  private static void requireReplaceable(Path page) {
    try (InputStream in = Files.newInputStream(page)) {
      int first = in.read();
      if (first >= 0 && first != '<' && !page.toString().matches("(?is).*\\.html?")) {
        throw TextFiles.fault(
            page.toString(), 0, "--html would overwrite this file, which is not a page");
      }
    } catch (IOException e) {
      throw UserFiles.failure(page, "read", e);
    }
  }
}
