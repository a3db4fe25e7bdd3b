package com.invaract.cli.internal.output;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** An outcome as a compiler would print it. */
public final class TextOutput {
  private TextOutput() {}

  public static void print(CommandResult outcome, PrintWriter out) {
    outcome.results().forEach(result -> lines(result.findings()).forEach(out::println));
    out.println(OutputText.visible(outcome.summary()));
  }

  /** Each finding, with its remediation indented under it. */
  static List<String> lines(List<Diagnostic> findings) {
    List<String> lines = new ArrayList<>();
    for (Diagnostic finding : findings) {
      lines.add(finding.toString());
      if (finding.remediation() != null) {
        lines.add("    " + OutputText.visible(finding.remediation()));
      }
    }
    return lines;
  }
}
