package com.invaract.cli.internal.report;

import java.util.Locale;

/** Whether a job is ready for enforcement, by its latest run. The worst values come first. */
public enum Readiness {
  FAILING("Failing", "has a contract, and broke it"),
  BLOCKED("Blocked", "has something to fix first"),
  UNKNOWN("Unknown", "has too few events to tell"),
  READY("Ready", "has a draft that is safe to enforce"),
  PASSING("Passing", "has a contract, and keeps it");

  private final String label;
  private final String meaning;

  Readiness(String label, String meaning) {
    this.label = label;
    this.meaning = meaning;
  }

  public String label() {
    return label;
  }

  public String meaning() {
    return meaning;
  }

  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  public boolean isFine() {
    return this == READY || this == PASSING;
  }
}
