package com.invaract.contract;

import java.util.Locale;

/** What a broken check or constraint does to a write. */
public enum CheckSeverity {
  FAIL,
  /** The bad rows are counted and reported, and the write goes on. */
  WARN;

  /** As contracts spell it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
