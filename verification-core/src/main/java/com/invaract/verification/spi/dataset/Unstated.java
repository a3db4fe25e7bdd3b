package com.invaract.verification.spi.dataset;

/** Something about a dataset that a job may leave unsaid, so that it can't be checked. */
public enum Unstated {
  COLUMNS("columns"),
  FORMAT("format"),
  SAVE_MODE("save mode"),
  PARTITIONING("partitioning");

  private final String words;

  Unstated(String words) {
    this.words = words;
  }

  @Override
  public String toString() {
    return words;
  }
}
