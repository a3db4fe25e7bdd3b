package com.invaract.cli.internal.output;

import com.invaract.contract.Position;
import com.invaract.contract.Problem;
import com.invaract.verification.Violation;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One finding of a subcommand.
 *
 * @param type a stable name for its kind, such as {@code INVALID_CONTRACT}
 */
public record Diagnostic(
    Severity severity,
    String type,
    String message,
    @Nullable String remediation,
    Position position) {

  /** Each severity has the lowest exit status that a finding of it causes. */
  public enum Severity {
    NOTE(CommandResult.FINE),
    WARNING(CommandResult.FINE),
    ERROR(CommandResult.FINDINGS),
    /** Something could not be examined at all. */
    FATAL(CommandResult.MISUSE);

    final int exitStatus;

    Severity(int exitStatus) {
      this.exitStatus = exitStatus;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public Diagnostic(Severity severity, String type, String message, Position position) {
    this(severity, type, message, null, position);
  }

  public static Diagnostic of(Problem problem) {
    return switch (problem.severity()) {
      case ERROR -> of(Severity.ERROR, "INVALID_CONTRACT", problem);
      case WARNING -> of(Severity.WARNING, "CONTRACT_WARNING", problem);
      case NOT_CHECKED -> of(Severity.NOTE, "NOT_CHECKED", problem);
    };
  }

  public static Diagnostic of(Severity severity, String type, Problem problem) {
    return new Diagnostic(severity, type, problem.message(), problem.position());
  }

  public static Diagnostic of(Severity severity, Violation violation) {
    return new Diagnostic(
        severity,
        violation.type().name(),
        violation.message(),
        violation.remediation(),
        violation.position());
  }

  public static Diagnostic unusable(Problem problem) {
    return of(Severity.FATAL, "UNUSABLE_FILE", problem);
  }

  /** As a compiler would print it, on one line whatever the names in it hold. */
  @Override
  public String toString() {
    String place = position.isKnown() ? position + ": " : "";
    return OutputText.visible(place + severity + ": " + message + " [" + type + "]");
  }
}
