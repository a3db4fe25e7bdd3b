package com.invaract.verification.spi;

import static java.util.stream.Collectors.joining;

import com.invaract.contract.Dataset;
import com.invaract.contract.Field;
import com.invaract.contract.SaveMode;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.spi.dataset.Locations;
import com.invaract.verification.spi.declared.Declarations;
import com.invaract.verification.spi.facts.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Formats findings as the message of an exception or a log entry. */
public final class Explanation {
  private static final int ITEMS_SHOWN = 12;

  private Explanation() {}

  /**
   * The four parts: a headline, what the contract expects, what the plan does, and the findings.
   *
   * @param outcome what becomes of the statement, as a sentence
   * @param verdicts the statement's writes that have findings
   */
  public static String of(
      Declarations declared,
      List<WriteVerdict> verdicts,
      List<Violation> violations,
      String outcome) {
    List<String> lines = new ArrayList<>();
    boolean onlyMissing =
        violations.stream().allMatch(violation -> violation.type() == ViolationType.MISSING_OUTPUT);
    String subject =
        verdicts.isEmpty()
            ? (onlyMissing
                ? "a job that leaves out an output"
                : "a statement that can't be checked")
            : some(verdicts, verdict -> headline(verdict.write()));
    String contract = declared.contract().reference();
    lines.add("Contract %s is broken by %s. %s".formatted(contract, subject, outcome));
    lines.add("");
    lines.add("The contract expects:");
    List<Dataset> outputs =
        verdicts.stream().flatMap(verdict -> verdict.outputs().stream().limit(1)).toList();
    if (outputs.isEmpty()) {
      lines.add(
          "  changes only to "
              + some(declared.contract().outputs(), output -> Locations.shown(output.location())));
    }
    outputs.forEach(output -> expectation(declared, output, lines));
    lines.add("");
    lines.add("The plan does:");
    if (verdicts.isEmpty()) {
      lines.add("  " + some(violations, Explanation::unchecked));
    }
    verdicts.forEach(verdict -> plan(verdict.write(), lines));
    lines.add("");
    lines.add("Findings:");
    return lines.stream().map(Explanation::oneLine).collect(joining("\n"))
        + "\n"
        + list(violations);
  }

  /** A headline and a list, for findings that aren't about one write. */
  public static String of(String headline, List<Violation> violations) {
    return oneLine(headline) + "\n" + list(violations);
  }

  /** Keeps text that users supply from starting a line of its own, or steering a terminal. */
  public static String oneLine(String text) {
    StringBuilder line = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isISOControl(c) || c == 0x2028 || c == 0x2029) {
        line.append(c == '\n' ? "\\n" : String.format(Locale.ROOT, "\\u%04x", (int) c));
      } else {
        line.append(c);
      }
    }
    return line.toString();
  }

  private static String list(List<Violation> violations) {
    StringJoiner text = new StringJoiner("\n");
    int number = 0;
    for (Violation violation : violations) {
      String where = violation.position().toString();
      String source =
          violation.position().isKnown() && !violation.message().startsWith(where + ": ")
              ? " (" + where.substring(where.lastIndexOf('/') + 1) + ")"
              : "";
      text.add(oneLine(++number + ". [" + violation.type() + "] " + violation.message() + source));
      text.add(oneLine("   Fix: " + violation.remediation()));
    }
    return text.toString();
  }

  private static String unchecked(Violation violation) {
    return violation.type() == ViolationType.MISSING_OUTPUT
        ? "no write to " + violation.location()
        : String.valueOf(violation.actual());
  }

  private static String headline(Write write) {
    String action =
        switch (write.operation()) {
          case WRITE -> "a write to ";
          case MERGE -> "a MERGE into ";
          case UPDATE -> "an UPDATE of ";
          case DELETE -> "a DELETE from ";
          case ALTER -> "a change of ";
          case REMOVE -> "the removal of rows from ";
        };
    return action + write.target().describe();
  }

  private static void expectation(Declarations declared, Dataset output, List<String> lines) {
    String storage = Locations.shown(output.location()) + how(output.format(), output.saveMode());
    lines.add("  output   " + output.name() + " at " + storage);
    if (!output.fields().isEmpty()) {
      lines.add("  columns  " + some(output.fields(), Explanation::describe));
    }
    if (!declared.expectedInputs(output).isEmpty()) {
      lines.add("  from     " + some(declared.expectedInputs(output), Dataset::name));
    }
  }

  private static String describe(Field field) {
    String notes = (field.nullable() ? "" : " not null") + (field.required() ? "" : " (optional)");
    return field.name() + " " + field.type() + notes;
  }

  private static void plan(Write write, List<String> lines) {
    String target = write.target().describe() + how(write.target().format(), write.saveMode());
    lines.add(String.format(Locale.ROOT, "  %-8s %s", write.operation(), target));
    if (!write.schema().isEmpty()) {
      lines.add(
          "  columns  " + some(write.schema(), column -> column.name() + " " + column.type()));
    }
    List<String> sources =
        Stream.concat(
                write.sources().reads().stream().map(read -> read.dataset().describe()),
                write.sources().opaque().stream())
            .distinct()
            .toList();
    if (!sources.isEmpty()) {
      lines.add("  from     " + some(sources, source -> source));
    }
  }

  private static String how(@Nullable String format, @Nullable SaveMode mode) {
    String known =
        Stream.of(format, mode)
            .filter(Objects::nonNull)
            .map(Object::toString)
            .collect(joining(", "));
    return known.isEmpty() ? "" : " [" + known + "]";
  }

  private static <T> String some(List<T> items, Function<T, String> text) {
    return some(items, ITEMS_SHOWN, text);
  }

  /** The first few items, and how many more there are. */
  static <T> String some(List<T> items, int most, Function<T, String> text) {
    String shown = items.stream().limit(most).map(text).collect(joining(", "));
    return items.size() > most ? shown + " and " + (items.size() - most) + " more" : shown;
  }
}
