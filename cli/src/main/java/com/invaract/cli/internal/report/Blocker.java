package com.invaract.cli.internal.report;

import com.invaract.cli.internal.output.OutputText;
import com.invaract.contract.Position;
import com.invaract.contract.spi.url.SafeUrls;
import com.invaract.verification.ViolationType;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One reason that a job is neither ready nor passing, or a note if its effect is one of those.
 *
 * @param effect the readiness that it gives the job
 * @param type a violation type, a dry-run status, or one of this package's own names
 * @param position the contract line that was broken or, failing that, the event's line
 */
public record Blocker(
    Readiness effect, String type, String message, String remediation, Position position) {
  static final String BAD_ROWS = ViolationType.RUNTIME_DATA_QUALITY_VIOLATION.name();

  static final String MISSING_OUTPUT = ViolationType.MISSING_OUTPUT.name();
  private static final int TEXT_LIMIT = 400;
  private static final Pattern SOURCE = Pattern.compile("(.+):(\\d{1,9})");

  /** The worst first, and a stopped write before the outputs that it left missing. */
  static final Comparator<Blocker> ORDER =
      Comparator.comparing(Blocker::effect)
          .thenComparing(blocker -> blocker.type().equals(MISSING_OUTPUT))
          .thenComparing(Blocker::type)
          .thenComparing(Blocker::message);

  private static final Map<String, String> ADVICE =
      Map.of(
          BAD_ROWS,
          "Enforcement would fail this write. Correct the rows, or the constraint.",
          "SKIPPED_UNRECOGNIZED",
          "Enforcement would reject this command. Write the data in a supported way.",
          "SKIPPED_UNSUPPORTED",
          "Declare the procedure's table as an output by hand.",
          "INFERRED_DEGRADED",
          "Invaract could not see part of the plan. Complete the draft by hand, and try it in warn mode.",
          "INFERENCE_ERROR",
          "Invaract failed on this write, and the job was unharmed. Report the error.",
          "SELF_CHECK",
          "The draft does not pass its own run. Correct it before you promote it.",
          "CONFLICT",
          "Two writes disagree about one dataset. Make them agree, or write the contract by hand.",
          "NO_WRITES_OBSERVED",
          "Run the job again when it has something to write.",
          "EVENTS_MISSING",
          "Wait for the run to end, or add the rest of its events.");

  public Blocker {
    type = OutputText.cut(type, 80);
    message = OutputText.cut(SafeUrls.inText(message), TEXT_LIMIT);
    remediation = OutputText.cut(SafeUrls.inText(remediation), TEXT_LIMIT);
  }

  Blocker(Readiness effect, String type, String message, Position position) {
    this(effect, type, message, advice(type).orElse(""), position);
  }

  /** What to do about every blocker of this type, where one answer suits them all. */
  public static Optional<String> advice(String type) {
    return Optional.ofNullable(ADVICE.get(type));
  }

  static Blocker of(Readiness effect, EventObject violation, Position event) {
    Matcher source = SOURCE.matcher(violation.text("source"));
    return new Blocker(
        effect,
        typeOf(violation),
        violation.text("message"),
        violation.text("remediation"),
        source.matches()
            ? new Position(source.group(1), Integer.parseInt(source.group(2)))
            : event);
  }

  Blocker withEffect(Readiness other) {
    return new Blocker(other, type, message, remediation, position);
  }

  static Blocker missingEvents(String what, Position last) {
    return new Blocker(Readiness.UNKNOWN, "EVENTS_MISSING", what, last);
  }

  static String typeOf(EventObject violation) {
    return violation.text("type").isEmpty()
        ? "UNKNOWN"
        : OutputText.cut(violation.text("type"), 80);
  }
}
