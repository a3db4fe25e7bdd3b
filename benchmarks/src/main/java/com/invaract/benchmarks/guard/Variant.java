package com.invaract.benchmarks.guard;

/** The ways of writing the same rows that are compared. */
enum Variant {
  APPEND(Work.APPEND, Checks.NONE, "unchecked"),
  APPEND_GUARDED(Work.APPEND, Checks.GUARDED, "ten constraints"),
  APPEND_PROVED(Work.APPEND, Checks.PROVED, "all ten proved"),
  APPEND_DEEQU(Work.APPEND, Checks.DEEQU, "ten constraints by Deequ"),
  APPEND_KEYS(Work.APPEND, Checks.KEYS, "unique and rowCount"),
  APPEND_DEEQU_KEYS(Work.APPEND, Checks.DEEQU_KEYS, "unique and rowCount by Deequ"),
  QUERY(Work.QUERY, Checks.NONE, "unchecked"),
  QUERY_GUARDED(Work.QUERY, Checks.GUARDED, "a range"),
  QUERY_PROVED(Work.QUERY, Checks.PROVED, "unique after GROUP BY"),
  QUERY_KEYS(Work.QUERY, Checks.KEYS, "unique and rowCount"),
  QUERY_DEEQU_KEYS(Work.QUERY, Checks.DEEQU_KEYS, "unique and rowCount by Deequ"),
  DELTA(Work.DELTA, Checks.NONE, "unchecked"),
  DELTA_GUARDED(Work.DELTA, Checks.GUARDED, "ten constraints"),
  DELTA_CHECK(Work.DELTA, Checks.DELTA, "ten CHECK constraints");

  enum Work {
    /** Parquet is read, and appended as Parquet. */
    APPEND,
    /** A join and an aggregation overwrite a directory. */
    QUERY,
    /** Parquet is read, and appended to a Delta table. */
    DELTA
  }

  enum Checks {
    NONE,
    GUARDED,
    PROVED,
    KEYS,
    DEEQU,
    DEEQU_KEYS,
    DELTA
  }

  final Work work;
  final Checks checks;
  final String label;

  Variant(Work work, Checks checks, String label) {
    this.work = work;
    this.checks = checks;
    this.label = work + ", " + label;
  }

  boolean usesInvaract() {
    return checks == Checks.GUARDED || checks == Checks.PROVED || checks == Checks.KEYS;
  }

  boolean usesDeequ() {
    return checks == Checks.DEEQU || checks == Checks.DEEQU_KEYS;
  }

  Variant unchecked() {
    return valueOf(work.name());
  }
}
