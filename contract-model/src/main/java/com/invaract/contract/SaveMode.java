package com.invaract.contract;

import java.util.Locale;

/** What a write does with the rows that are already there. */
public enum SaveMode {
  APPEND,
  OVERWRITE,
  IGNORE,
  ERROR;

  /** As contracts, findings and events spell it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
