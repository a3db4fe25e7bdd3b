package com.invaract.cli.internal.output;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.time.Duration;

/** An outcome as the JUnit XML that CI servers show: one test case for each thing examined. */
public final class JUnitOutput {
  private JUnitOutput() {}

  public static void print(
      String command, CommandResult outcome, Duration elapsed, PrintWriter out) {
    String counts =
        "tests=\"%s\" failures=\"%s\" errors=\"%s\" time=\"%s\""
            .formatted(
                outcome.results().size(),
                count(outcome, CommandResult.FINDINGS),
                count(outcome, CommandResult.MISUSE),
                seconds(elapsed));
    out.println("<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
    out.println("<testsuites " + counts + ">");
    out.println("  <testsuite name=\"invaract " + command + "\" " + counts + " skipped=\"0\">");
    // The cases are examined together, so each is given an equal share of the time.
    Duration share = elapsed.dividedBy(Math.max(1, outcome.results().size()));
    outcome.results().forEach(result -> testCase(command, result, share, out));
    out.println("    <system-out>" + OutputText.markup(outcome.summary()) + "</system-out>");
    out.println("  </testsuite>");
    out.println("</testsuites>");
  }

  private static void testCase(String command, CheckedItem result, Duration time, PrintWriter out) {
    out.printf(
        "    <testcase classname=\"invaract.%s\" name=\"%s\" time=\"%s\">%n",
        command, OutputText.markup(result.name()), seconds(time));
    String body =
        TextOutput.lines(result.findings()).stream().map(OutputText::markup).collect(joining("\n"));
    int status = result.exitStatus();
    if (status != CommandResult.FINE) {
      Diagnostic worst =
          result.findings().stream()
              .filter(finding -> finding.severity().exitStatus == status)
              .findFirst()
              .orElseThrow();
      String element = status == CommandResult.MISUSE ? "error" : "failure";
      out.printf(
          "      <%s type=\"%s\" message=\"%s\">%s</%s>%n",
          element,
          OutputText.markup(worst.type()),
          OutputText.markup(worst.message()),
          body,
          element);
    } else if (!body.isEmpty()) {
      out.println("      <system-out>" + body + "</system-out>");
    }
    out.println("    </testcase>");
  }

  private static String seconds(Duration time) {
    return BigDecimal.valueOf(time.toMillis(), 3).toPlainString();
  }

  private static long count(CommandResult outcome, int status) {
    return outcome.results().stream().filter(result -> result.exitStatus() == status).count();
  }
}
