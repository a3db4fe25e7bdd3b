package com.invaract.verification.spi.plan;

/** What is known of one call, whatever its function. An absent property may still be true. */
public enum CallProperty {
  NEVER_NULL,
  /** It is null only where an argument is. */
  NULL_ONLY_FROM_NULL,
  /** It is null wherever an argument is. */
  STRICT,
  /** It is true only where its first argument is not null, as {@code x IN (SELECT ...)} is. */
  REJECTS_NULL,
  /** An overflow, a zero divisor or a malformed value fails the job. */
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
  /** It keeps its argument's value, apart from the padding with spaces that storage adds too. */
  WIDENS,
  /** A cast that the engine added so that two values have one type. It may lose information. */
  COERCES,
  /** A cast that may add or drop trailing spaces, as one to {@code CHAR(n)} does. */
  RESIZES_TEXT,
  /** It gives its first argument unchanged, if that is no longer than its second says. */
  LIMITS_LENGTH,
  /** It follows a collation, so its order and its letter cases are not those of code points. */
  COLLATED,
  /** Another call that looks the same here may give another value for the same row. */
  UNREPEATABLE,
  /**
   * A constant that the engine supplies after analysis, such as today's date. Its argument is the
   * value that it has until then, which only fingerprints use.
   */
  SUPPLIED_LATER,
  /** It gives the date or time at which the statement runs. */
  CLOCK,
  /** It gives each row of a window's partition a number of its own. */
  NUMBERS_ROWS,
  /** It orders rows by its argument. */
  SORT_KEY,
  /** It turns each input row into any number of rows. */
  GENERATES
}
