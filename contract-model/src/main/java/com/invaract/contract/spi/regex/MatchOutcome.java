package com.invaract.contract.spi.regex;

/** Whether a pattern matches a text. */
public enum MatchOutcome {
  MATCH,
  NO_MATCH,
  /** The search reached its limit of steps or stack. This must never count as a pass. */
  UNDECIDED;

  static MatchOutcome of(boolean matches) {
    return matches ? MATCH : NO_MATCH;
  }
}
