package com.invaract.contract;

/**
 * How firmly a check or a constraint is enforced.
 *
 * @param skippable whether a write on which it can't be run goes ahead unchecked, where otherwise
 *     it is refused. This is so for the dataset checks of an ODCS file
 */
public record Strictness(CheckSeverity severity, Tolerance tolerance, boolean skippable) {
  /** One bad row fails the write. */
  public static final Strictness STRICT = new Strictness(CheckSeverity.FAIL, Tolerance.NONE, false);

  /** Whether a write that has a bad row is sure to be rejected. */
  public boolean allowsNoBadRow() {
    return severity == CheckSeverity.FAIL && tolerance.equals(Tolerance.NONE);
  }
}
