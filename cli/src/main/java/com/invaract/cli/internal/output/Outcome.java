package com.invaract.cli.internal.output;

import com.invaract.contract.Problem;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * All that a subcommand found.
 *
 * @param summary one line
 * @param details more keys for its JSON: strings, numbers, flags, and lists and maps of them
 */
public record Outcome(List<Checked> results, String summary, Map<String, ?> details) {
  public static final int FINE = 0;
  public static final int FINDINGS = 1;
  public static final int MISUSE = 2;

  public Outcome {
    results = List.copyOf(results);
  }

  /** With a summary such as {@code 3 contracts: 1 error, 0 warnings}. */
  public static Outcome counting(String noun, List<Checked> results) {
    List<Finding.Severity> all =
        results.stream()
            .flatMap(result -> result.findings().stream())
            .map(Finding::severity)
            .toList();
    long errors = all.stream().filter(severity -> severity.exitStatus != FINE).count();
    long warnings = Collections.frequency(all, Finding.Severity.WARNING);
    return new Outcome(
        results,
        "%s: %s, %s"
            .formatted(
                Text.count(results.size(), noun),
                Text.count(errors, "error"),
                Text.count(warnings, "warning")),
        Map.of());
  }

  /** For a command that could not do its work. */
  public static Outcome stopped(String command, List<Problem> problems) {
    Checked result = new Checked(command, problems.stream().map(Finding::unusable).toList());
    return new Outcome(List.of(result), command + " could not finish", Map.of());
  }

  public int exitStatus() {
    return results.stream().mapToInt(Checked::exitStatus).max().orElse(FINE);
  }
}
