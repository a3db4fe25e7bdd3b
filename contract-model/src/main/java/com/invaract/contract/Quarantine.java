package com.invaract.contract;

import org.jspecify.annotations.Nullable;

/**
 * Where the rows that break a row's check are appended, in place of failing the write.
 *
 * @param location as typed, with any variable or reference still in it
 * @param format null when it is left out
 * @param max the most rows that one write may divert; null for no limit
 */
public record Quarantine(
    String location, @Nullable String format, @Nullable Tolerance max, Position position) {
  /** The column that is added to each diverted row, and names the checks that the row broke. */
  public static final String VIOLATIONS_COLUMN = "_violations";

  public Quarantine withLocation(String location) {
    return new Quarantine(location, format, max, position);
  }
}
