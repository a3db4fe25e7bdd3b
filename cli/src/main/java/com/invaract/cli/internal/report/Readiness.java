package com.invaract.cli.internal.report;

import java.util.Locale;

/** What a job's latest run says about it. Those that need attention come first. */
public enum Readiness {
  FAILING("Failing", "has a contract, and broke it"),
  BLOCKED("Blocked", "enforcement would stop it, or its draft is in doubt"),
  UNKNOWN("Unknown", "its events don't tell"),
  READY("Ready", "its draft passes every write"),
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
