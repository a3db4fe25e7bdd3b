package com.invaract.enforcement.internal.dryrun;

import com.invaract.verification.spi.facts.Operation;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** What a dry run says about a draft: the thing that it met, and what to do about it. */
final class Diagnostics {
  static final String TOPIC_PATTERN =
      "the job subscribes to a pattern of topics, which a contract can't declare; subscribe to the topics by name";

  private static final Pattern CLASS_NAME = Pattern.compile("^[A-Z][A-Za-z0-9]*\\$?(?= |$)");

  private Diagnostics() {}

  static String rowChange(Operation operation) {
    String rule =
        switch (operation) {
          case MERGE -> "its keys, add the rule merge_condition";
          case UPDATE -> "what it assigns, add the rule allowed_update_columns";
          default -> "its condition, add the rule forbid_unconditional_delete";
        };
    return "row-level DML (%s): the draft holds the statement to the table's columns; to guard %s"
        .formatted(operation.name(), rule);
  }

  static String noQuery(Operation operation, String location) {
    return operation == Operation.REMOVE
        ? "the job drops or empties %s, and the draft allows that; check that it is meant"
            .formatted(location)
        : "the job renames or alters %s, so the draft has its columns as they are afterwards; check that they are the ones to keep"
            .formatted(location);
  }

  static String hiddenInputs(String step) {
    return step.endsWith("RDD")
        ? "rows come from an RDD or an earlier session's checkpoint, so inputs may be missing; read them as a DataFrame, or add them to the draft's inputs by hand"
        : "rows come from a source that Invaract can't see into (%s), so inputs may be missing; read them through a table or a path, or add them to the draft's inputs by hand"
            .formatted(inWords(step));
  }

  static String readTwoWays(String location) {
    return location
        + " is read with different columns, so the draft doesn't check those that differ; to have them checked, read it with one schema";
  }

  static String staged(String output, List<String> stages) {
    return "%s is built as %s and then renamed, so a bad write is stopped there; if that name changes, change stagedAt too"
        .formatted(output, String.join(", ", stages));
  }

  static String finishes(String output) {
    return output
        + " is dropped or emptied before it is refilled, so a refill with changed columns only warns; to have it stopped, overwrite the table in one statement";
  }

  static String finishIgnored(String output) {
    return output
        + " is dropped or emptied before it is refilled, and onViolation is pinned to fail, so a stopped refill would leave it missing or empty; overwrite the table in one statement";
  }

  static String scratchIgnored(List<String> tables, String setting) {
    return "a policy or a pinned setting overrules a contract's scratch, so enforcement would stop the job at %s; list that in %s"
        .formatted(String.join(", ", tables), setting);
  }

  static String absentDrop(String location) {
    return "the job drops %s if it exists, and the draft doesn't declare it; if a later run can find a table there, merge that run's draft too"
        .formatted(location);
  }

  /** An engine's name for a command or step as words: {@code LoadDataCommand} is LOAD DATA. */
  static String inWords(String name) {
    return CLASS_NAME
        .matcher(name)
        .replaceFirst(
            found ->
                found
                    .group()
                    .replaceFirst("(?<=.)(Command)?\\$?$", "")
                    .replaceAll("(?<=[a-z])(?=[A-Z])", " ")
                    .replace("$", "")
                    .toUpperCase(Locale.ROOT));
  }
}
