package com.invaract.sparkadapter.internal.sqlcheck;

import com.invaract.contract.Position;
import com.invaract.verification.Violation;

/**
 * One thing that a check of SQL files found.
 *
 * @param position the statement, or for what is about no statement, the contract's line
 * @param declaredAt the line of the contract that the statement breaks
 */
record SqlFinding(
    Severity severity,
    String type,
    String message,
    String remediation,
    Position position,
    Position declaredAt) {
  static final String SQL_ERROR = "SQL_ERROR";

  /** Has the same names as the command line's severities. */
  enum Severity {
    NOTE,
    WARNING,
    ERROR,
    FATAL
  }

  static SqlFinding of(Severity severity, Violation violation) {
    return new SqlFinding(
        severity,
        violation.type().name(),
        violation.message(),
        violation.remediation(),
        violation.position(),
        Position.NONE);
  }

  static SqlFinding of(Violation violation, Position statement) {
    return new SqlFinding(
        Severity.ERROR,
        violation.type().name(),
        violation.message(),
        violation.remediation(),
        statement,
        violation.position());
  }

  static SqlFinding at(
      Position position, Severity severity, String type, String message, String remediation) {
    return new SqlFinding(severity, type, message, remediation, position, Position.NONE);
  }
}
