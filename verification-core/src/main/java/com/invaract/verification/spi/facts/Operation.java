package com.invaract.verification.spi.facts;

import java.util.Locale;

/** What a statement does to its target. */
public enum Operation {
  /** Stores the rows of a query. */
  WRITE,
  MERGE,
  UPDATE,
  DELETE,
  /** Changes the table's columns, name, location or current snapshot; it has no query. */
  ALTER,
  /** Drops or empties the table or some of its partitions. */
  REMOVE;

  public boolean changesRowsInPlace() {
    return this == MERGE || this == UPDATE || this == DELETE;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
