package com.invaract.contract;

/** The part that a dataset plays. */
public enum DatasetType {
  DATA_ASSET,
  SOURCE,
  /** Steers the job. Its values may filter and join, but not reach an output. */
  CONTROL
}
