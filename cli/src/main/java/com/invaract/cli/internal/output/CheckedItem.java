package com.invaract.cli.internal.output;

import java.util.List;
import java.util.Map;

/**
 * One thing that was examined, such as a file or a job. It is one JUnit test case.
 *
 * @param details more keys for its JSON: strings, numbers, flags, and lists and maps of them
 */
public record CheckedItem(String name, List<Diagnostic> findings, Map<String, ?> details) {
  public CheckedItem {
    findings = List.copyOf(findings);
  }

  public CheckedItem(String name, List<Diagnostic> findings) {
    this(name, findings, Map.of());
  }

  public int exitStatus() {
    return findings.stream()
        .mapToInt(finding -> finding.severity().exitStatus)
        .max()
        .orElse(CommandResult.FINE);
  }
}
