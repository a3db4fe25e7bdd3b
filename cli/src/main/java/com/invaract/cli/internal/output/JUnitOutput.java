package com.invaract.cli.internal.output;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.time.Duration;

/** An outcome as the JUnit XML that CI servers show: one test case for each thing examined. */
public final class JUnitOutput {
  private JUnitOutput() {}

  public static void print(String command, Outcome outcome, Duration elapsed, PrintWriter out) {
    String counts =
        "tests=\"%s\" failures=\"%s\" errors=\"%s\" time=\"%s\""
            .formatted(
                outcome.results().size(),
                count(outcome, Outcome.FINDINGS),
                count(outcome, Outcome.MISUSE),
                seconds(elapsed));
    out.println("<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
    out.println("<testsuites " + counts + ">");
    out.println("  <testsuite name=\"invaract " + command + "\" " + counts + " skipped=\"0\">");
    // The cases are examined together, so each is given an equal share of the time.
    Duration share = elapsed.dividedBy(Math.max(1, outcome.results().size()));
    outcome.results().forEach(result -> testCase(command, result, share, out));
    out.println("    <system-out>" + Text.markup(outcome.summary()) + "</system-out>");
    out.println("  </testsuite>");
    out.println("</testsuites>");
  }

  private static void testCase(String command, Checked result, Duration time, PrintWriter out) {
    out.printf(
        "    <testcase classname=\"invaract.%s\" name=\"%s\" time=\"%s\">%n",
        command, Text.markup(result.name()), seconds(time));
    String body =
        TextOutput.lines(result.findings()).stream().map(Text::markup).collect(joining("\n"));
    int status = result.exitStatus();
    if (status != Outcome.FINE) {
      Finding worst =
          result.findings().stream()
              .filter(finding -> finding.severity().exitStatus == status)
              .findFirst()
              .orElseThrow();
      String element = status == Outcome.MISUSE ? "error" : "failure";
      out.printf(
          "      <%s type=\"%s\" message=\"%s\">%s</%s>%n",
          element, Text.markup(worst.type()), Text.markup(worst.message()), body, element);
    } else if (!body.isEmpty()) {
      out.println("      <system-out>" + body + "</system-out>");
    }
    out.println("    </testcase>");
  }

  private static String seconds(Duration time) {
    return BigDecimal.valueOf(time.toMillis(), 3).toPlainString();
  }

  private static long count(Outcome outcome, int status) {
    return outcome.results().stream().filter(result -> result.exitStatus() == status).count();
  }
}
