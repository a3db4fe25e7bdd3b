package com.invaract.cli.internal.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.invaract.cli.internal.output.OutputText;
import com.invaract.cli.internal.report.Blocker;
import com.invaract.cli.internal.report.FleetReport;
import com.invaract.cli.internal.report.FleetReport.Intake;
import com.invaract.cli.internal.report.FleetReport.Tally;
import com.invaract.cli.internal.report.JobStatus;
import com.invaract.cli.internal.report.Readiness;
import com.invaract.contract.spi.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A fleet's report as one HTML page. It loads no other file, and can be read with scripts off. */
public final class ReportPage {
  private final FleetReport report;
  private final HtmlBuilder page = new HtmlBuilder();

  private ReportPage(FleetReport report) {
    this.report = report;
  }

  public static String html(FleetReport report) {
    return new ReportPage(report).build();
  }

  private String build() {
    String script = resource("report.js");
    page.add(
        """
        <!doctype html>
        <html lang="en"><head><meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <meta http-equiv="Content-Security-Policy" \
        content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{}'">
        <title>Data contract rollout</title>
        """,
        Base64.getEncoder().encodeToString(Sha256.of(script)));
    page.add("<style>" + resource("report.css") + "</style></head><body><main>\n");
    headline();
    page.add("<div class=\"pair\">\n");
    bars(
        "What holds jobs back",
        "Jobs, by what their latest run met",
        report.blockers(),
        "Nothing does.",
        tally -> OutputText.count(tally.jobs(), "job"));
    bars(
        "Violations by type",
        "Over all runs",
        report.violations(),
        "No violation was reported.",
        tally -> OutputText.number(tally.count()) + " in " + OutputText.count(tally.jobs(), "job"));
    page.add("</div>\n");
    owners();
    JobRows.draw(report.jobs(), page);
    lineage();
    sources();
    page.add("</main><script>" + script + "</script></body></html>\n");
    return page.toString();
  }

  private void headline() {
    Intake intake = report.intake();
    long fine = fine(report.jobs());
    page.add(
        "<header><p class=\"quiet\">Data contract rollout · {} to {} UTC</p>\n",
        JobStatus.minute(intake.from()),
        JobStatus.minute(intake.to()));
    page.add(
        "<h1>{} of {} {} ready for enforcement or already passing</h1>\n",
        OutputText.number(fine),
        OutputText.count(report.jobs().size(), "job"),
        fine == 1 ? "is" : "are");
    share(report.jobs());
    page.add("<div class=\"tiles\">\n");
    for (Readiness readiness : Readiness.values()) {
      page.add(
          "<button class=\"tile {}\" data-status=\"{}\" aria-pressed=\"false\"><b>{}</b> <strong>{}</strong><span>{}</span></button>\n",
          readiness.key(),
          readiness.key(),
          OutputText.number(report.count(readiness)),
          readiness.label(),
          readiness.meaning());
    }
    page.add("</div></header>\n");
  }

  private void share(List<JobStatus> jobs) {
    page.add("<div class=\"share\">");
    jobs.stream()
        .collect(Collectors.groupingBy(JobStatus::readiness, TreeMap::new, Collectors.counting()))
        .forEach(
            (readiness, count) ->
                page.add(
                    "<i class=\"{}\" style=\"flex:{}\" title=\"{} {}\"></i>",
                    readiness.key(),
                    count,
                    count,
                    readiness.key()));
    page.add("</div>\n");
  }

  /** The owners with the most left to do come first. */
  private void owners() {
    Map<String, List<JobStatus>> byOwner =
        report.jobs().stream()
            .collect(Collectors.groupingBy(JobStatus::owner, TreeMap::new, Collectors.toList()));
    if (byOwner.size() < 2) {
      return;
    }
    page.add(
        "<section><h2>By owner <small>Jobs that are ready or passing</small></h2><div class=\"owners\">\n");
    for (List<JobStatus> jobs :
        byOwner.values().stream()
            .sorted(Comparator.comparingLong(owned -> fine(owned) - owned.size()))
            .toList()) {
      String owner = jobs.get(0).owner();
      page.add(
          "<div><p><span>{}</span><span>{} of {}</span></p>",
          owner.isEmpty() ? "(no owner)" : owner,
          fine(jobs),
          jobs.size());
      share(jobs);
      page.add("</div>\n");
    }
    page.add("</div></section>\n");
  }

  private static long fine(List<JobStatus> jobs) {
    return jobs.stream().filter(job -> job.readiness().isFine()).count();
  }

  private void bars(
      String title, String note, List<Tally> tallies, String none, Function<Tally, String> figure) {
    page.add("<section><h2>{} <small>{}</small></h2>\n", title, note);
    if (tallies.isEmpty()) {
      page.add("<p class=\"quiet\">{}</p>\n", none);
    }
    page.add("<div class=\"bars\">");
    for (Tally tally : tallies) {
      page.add(
          "<code title=\"{}\">{}</code><span><i style=\"width:{}%\"></i></span><span>{}</span>\n",
          Blocker.advice(tally.type()).orElse(tally.type()),
          tally.type(),
          100.0 * tally.count() / tallies.get(0).count(),
          figure.apply(tally));
    }
    page.add("</div></section>\n");
  }

  private void lineage() {
    LineageGraph graph = new LineageGraph(report);
    long jobs = graph.nodes.stream().filter(node -> node.job != null).count();
    page.add(
        "<section id=\"lineage\"><h2>Lineage <small>{} and {}</small></h2>\n",
        OutputText.count(jobs, "job"),
        OutputText.count(graph.nodes.size() - jobs, "dataset"));
    page.add(
        "<p class=\"quiet\">Coloured boxes are jobs and plain ones datasets. Inputs are known from dry runs only.");
    if (graph.edges.stream().anyMatch(edge -> !edge.drawn)) {
      page.add(
          " A dashed dataset is shared: more than {} jobs read it, and those lines are left out of the overview.",
          LineageGraph.MOST_READERS_DRAWN);
    }
    if (jobs < report.jobs().size()) {
      page.add(
          " Not drawn: {} with no draft and no completed write.",
          OutputText.count(report.jobs().size() - jobs, "job"));
    }
    page.add("</p>\n");
    if (jobs > 0) {
      page.add(
          """
          <p class="tools"><input id="find" type="search" list="names" placeholder="Find a job or dataset" \
          aria-label="Find a job or dataset"><datalist id="names"></datalist>
          <button id="everything" hidden>Show everything</button> <span id="focus" class="quiet"></span></p>
          <div class="canvas">
          """);
      LineageSvg.draw(graph, page);
      page.add("</div>");
    }
    page.add("</section>\n");
  }

  private void sources() {
    Intake intake = report.intake();
    page.add("<footer><p>Made by Invaract. {}.</p>\n", intake);
    if (intake.skipped() > 0 || !intake.notes().isEmpty()) {
      page.add("<details><summary>What was left out</summary><ul>\n");
      Stream.concat(intake.firstSkipped().stream(), intake.notes().stream())
          .forEach(problem -> page.add("<li>{}</li>\n", problem));
      page.add("</ul></details>\n");
    }
    page.add("</footer>\n");
  }

  private static String resource(String name) {
    try (InputStream in = requireNonNull(ReportPage.class.getResourceAsStream(name), name)) {
      // Browsers hash a script after they have normalized its line ends.
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
