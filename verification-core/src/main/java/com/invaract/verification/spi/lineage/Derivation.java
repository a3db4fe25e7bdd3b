package com.invaract.verification.spi.lineage;

/** How a stored column bears on what a write stores. The names are OpenLineage's subtypes. */
public enum Derivation {
  IDENTITY,
  TRANSFORMATION,
  AGGREGATION,
  JOIN,
  GROUP_BY,
  FILTER,
  SORT,
  WINDOW,
  CONDITIONAL;

  /** Whether the column's value goes into the result, and does not just steer it. */
  public boolean isDirect() {
    return compareTo(AGGREGATION) <= 0;
  }

  /** The derivation of a column that feeds, by {@code inner}, a value that is used in this way. */
  Derivation through(Derivation inner) {
    return isDirect() && inner.compareTo(this) > 0 ? inner : this;
  }
}
