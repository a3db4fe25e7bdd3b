package com.invaract.verification.internal.plan;

/** What is known of one call, whatever its function. A trait that is absent is not known. */
public enum Trait {
  NEVER_NULL,
  /** It is null only where an argument is. */
  NULL_ONLY_FROM_NULL,
  /** It is null wherever an argument is. */
  STRICT,
  /** An overflow, a zero divisor or a malformed value fails the job, as in ANSI mode. */
  FAILS_ON_ERROR,
  /** An overflow, a zero divisor or a malformed value gives null. */
  NULL_ON_ERROR,
  /** Two runs on the same rows may differ. */
  NON_DETERMINISTIC,
  /** It gives the path of the file that the row was read from. */
  NAMES_FILE,
  /** Its code is the job's own. */
  USER_DEFINED,
  /** Its arguments come from other rows too, as an aggregate's do. */
  ACROSS_ROWS,
  /** It aggregates at least one row, or takes an element that is sure to be there. */
  SEES_A_ROW,
  /** It only widens its argument, or fills it with spaces to a fixed width. */
  WIDENS,
  /** It makes any number of rows of each one. */
  GENERATES
}
