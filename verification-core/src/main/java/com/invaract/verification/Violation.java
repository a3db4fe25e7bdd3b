package com.invaract.verification;

import com.invaract.contract.Position;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a job breaks its contract.
 *
 * @param message what was found
 * @param remediation what to do about it
 * @param location the dataset that it is about
 * @param column the field, dotted when nested
 * @param rule the rule type or policy id that raised it
 * @param position the line of the contract or policy that asked otherwise
 */
public record Violation(
    ViolationType type,
    String message,
    String remediation,
    @Nullable String location,
    @Nullable String column,
    @Nullable String expected,
    @Nullable String actual,
    @Nullable String rule,
    Position position)
    implements Serializable {

  public static Violation of(ViolationType type, String message, String remediation) {
    return new Violation(type, message, remediation, null, null, null, null, null, Position.NONE);
  }

  public Violation withLocation(@Nullable String location) {
    return new Violation(
        type, message, remediation, location, column, expected, actual, rule, position);
  }

  public Violation withColumn(@Nullable String column) {
    return new Violation(
        type, message, remediation, location, column, expected, actual, rule, position);
  }

  public Violation withValues(@Nullable String expected, @Nullable String actual) {
    return new Violation(
        type, message, remediation, location, column, expected, actual, rule, position);
  }

  public Violation withRule(@Nullable String rule) {
    return new Violation(
        type, message, remediation, location, column, expected, actual, rule, position);
  }

  public Violation withPosition(Position position) {
    return new Violation(
        type, message, remediation, location, column, expected, actual, rule, position);
  }
}
