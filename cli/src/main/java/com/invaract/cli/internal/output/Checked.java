package com.invaract.cli.internal.output;

import java.util.List;
import java.util.Map;

/**
 * One thing that was examined, such as a file or a job. It is one JUnit test case.
 *
 * @param details more keys for its JSON: strings, numbers, flags, and lists and maps of them
 */
public record Checked(String name, List<Finding> findings, Map<String, ?> details) {
  public Checked {
    findings = List.copyOf(findings);
  }

  public Checked(String name, List<Finding> findings) {
    this(name, findings, Map.of());
  }

  public int exitStatus() {
    return findings.stream()
        .mapToInt(finding -> finding.severity().exitStatus)
        .max()
        .orElse(Outcome.FINE);
  }
}
