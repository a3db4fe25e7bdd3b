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
public record CommandResult(List<CheckedItem> results, String summary, Map<String, ?> details) {
  public static final int FINE = 0;
  public static final int FINDINGS = 1;
  public static final int MISUSE = 2;

  public CommandResult {
    results = List.copyOf(results);
  }

  /** With a summary such as {@code 3 contracts: 1 error, 0 warnings}. */
  public static CommandResult counting(String noun, List<CheckedItem> results) {
    List<Diagnostic.Severity> all =
        results.stream()
            .flatMap(result -> result.findings().stream())
            .map(Diagnostic::severity)
            .toList();
    long errors = all.stream().filter(severity -> severity.exitStatus != FINE).count();
    long warnings = Collections.frequency(all, Diagnostic.Severity.WARNING);
    return new CommandResult(
        results,
        "%s: %s, %s"
            .formatted(
                OutputText.count(results.size(), noun),
                OutputText.count(errors, "error"),
                OutputText.count(warnings, "warning")),
        Map.of());
  }

  /** For a command that could not do its work. */
  public static CommandResult stopped(String command, List<Problem> problems) {
    CheckedItem result =
        new CheckedItem(command, problems.stream().map(Diagnostic::unusable).toList());
    return new CommandResult(List.of(result), command + " could not finish", Map.of());
  }

  public int exitStatus() {
    return results.stream().mapToInt(CheckedItem::exitStatus).max().orElse(FINE);
  }
}
