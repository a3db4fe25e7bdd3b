package com.invaract.contract;

/** Something wrong with, or worth knowing about, a contract or policy file. */
public record Problem(Severity severity, String message, Position position) {
  /** Only an {@code ERROR} makes the file unusable. */
  public enum Severity {
    ERROR,
    WARNING,
    /** The file asks for something that Invaract does not check. */
    NOT_CHECKED
  }

  public static Problem error(Position position, String message) {
    return new Problem(Severity.ERROR, message, position);
  }

  public static Problem warning(Position position, String message) {
    return new Problem(Severity.WARNING, message, position);
  }

  public boolean isError() {
    return severity == Severity.ERROR;
  }

  @Override
  public String toString() {
    return position.isKnown() ? position + ": " + message : message;
  }
}
