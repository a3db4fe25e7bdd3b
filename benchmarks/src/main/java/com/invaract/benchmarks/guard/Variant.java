package com.invaract.benchmarks.guard;

/** The ways of appending the same rows that are compared. */
enum Variant {
  PARQUET("Parquet, unchecked"),
  PARQUET_GUARDED("Parquet, guarded"),
  PARQUET_PROVED("Parquet, all ten proved"),
  PARQUET_DEEQU("Deequ, then Parquet"),
  DELTA("Delta, unchecked"),
  DELTA_GUARDED("Delta, guarded"),
  DELTA_CHECK("Delta, CHECK constraints");

  final String label;

  Variant(String label) {
    this.label = label;
  }

  boolean isDelta() {
    return compareTo(DELTA) >= 0;
  }

  boolean usesInvaract() {
    return this == PARQUET_GUARDED || this == PARQUET_PROVED || this == DELTA_GUARDED;
  }

  Variant unchecked() {
    return isDelta() ? DELTA : PARQUET;
  }
}
