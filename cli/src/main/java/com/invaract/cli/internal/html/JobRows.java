package com.invaract.cli.internal.html;

import com.invaract.cli.internal.output.OutputText;
import com.invaract.cli.internal.report.Blocker;
import com.invaract.cli.internal.report.JobStatus;
import java.util.List;

/** The page's table of jobs. */
final class JobRows {
  private static final int BLOCKERS_IN_VIEW = 2;

  private JobRows() {}

  static void draw(List<JobStatus> jobs, HtmlBuilder page) {
    page.add(
        """
        <section id="jobs"><h2>Jobs <small>Judged by their latest run</small></h2>
        <p class="tools"><input id="filter" type="search" placeholder="Filter by job, owner or blocker" \
        aria-label="Filter the jobs"> <span id="shown" class="quiet"></span></p>
        <div class="rows"><table><thead><tr><th>Job</th><th>Status</th><th>Owner</th>\
        <th>What holds it back</th><th class="number">Runs</th><th>Last seen (UTC)</th></tr></thead><tbody>
        """);
    jobs.forEach(job -> row(job, page));
    page.add("</tbody></table></div></section>\n");
  }

  private static void row(JobStatus job, HtmlBuilder page) {
    String status = job.readiness().key();
    page.add(
        "<tr data-status=\"{}\"><th scope=\"row\"><a>{}</a><small>{}</small></th>",
        status,
        job.name(),
        job.contract());
    page.add(
        "<td><span class=\"pill {}\">{}</span></td><td>{}</td><td class=\"why\">",
        status,
        job.readiness().label(),
        job.owner());
    List<Blocker> blockers = job.blockers();
    blockers.stream().limit(BLOCKERS_IN_VIEW).forEach(blocker -> blocker(blocker, page));
    if (blockers.size() > BLOCKERS_IN_VIEW) {
      page.add("<details><summary>{} more</summary>", blockers.size() - BLOCKERS_IN_VIEW);
      blockers.stream().skip(BLOCKERS_IN_VIEW).forEach(blocker -> blocker(blocker, page));
      page.add("</details>");
    }
    if (!job.notes().isEmpty()) {
      page.add("<details><summary>{}</summary>", OutputText.count(job.notes().size(), "note"));
      job.notes().forEach(note -> blocker(note, page));
      page.add("</details>");
    }
    if (!job.earlier().isEmpty()) {
      page.add("<small>An earlier run had {}</small>", String.join(", ", job.earlier()));
    }
    page.add(
        "</td><td class=\"number\">{}</td><td class=\"time\">{}</td></tr>\n",
        OutputText.number(job.runs()),
        JobStatus.minute(job.lastSeen()));
  }

  private static void blocker(Blocker blocker, HtmlBuilder page) {
    page.add(
        "<p title=\"{}\"><code>{}</code> {}<small>{}</small></p>",
        blocker.position(),
        blocker.type(),
        blocker.message(),
        blocker.remediation());
  }
}
