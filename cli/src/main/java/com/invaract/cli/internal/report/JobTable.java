package com.invaract.cli.internal.report;

import com.invaract.cli.internal.output.OutputText;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The jobs as aligned columns of text. */
public final class JobTable {
  /** Caps a column's width, so that one long cell misaligns only its own row. */
  private static final int WIDEST = 60;

  private JobTable() {}

  public static void print(List<JobStatus> jobs, PrintWriter out) {
    if (jobs.isEmpty()) {
      return;
    }
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("JOB", "STATUS", "RUNS", "LAST SEEN (UTC)", "WRITES", "BLOCKERS"));
    for (JobStatus job : jobs) {
      rows.add(
          List.of(
              OutputText.visible(job.name()),
              job.readiness().name(),
              OutputText.number(job.runs()),
              JobStatus.minute(job.lastSeen()),
              OutputText.number(job.writes()),
              OutputText.visible(String.join(", ", job.blockerTypes()))));
    }
    int[] widths = new int[rows.get(0).size()];
    Arrays.setAll(
        widths,
        i -> Math.min(WIDEST, rows.stream().mapToInt(row -> row.get(i).length()).max().orElse(0)));
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        line.append(row.get(i))
            .append(" ".repeat(2 + Math.max(0, widths[i] - row.get(i).length())));
      }
      out.println(line.toString().stripTrailing());
    }
    out.println();
  }
}
