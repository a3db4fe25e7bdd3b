package com.invaract.sparkadapter.internal.provenance;

import com.invaract.verification.spi.dataset.DatasetRef;

/**
 * What a statement does to one scratch dataset, if it succeeds.
 *
 * @param rows what feeds the rows that it stores
 * @param earlier stands for the data that was there before this application; empty if there was
 *     none
 * @param isAtomic whether a failure leaves none of its rows behind
 */
public record ScratchUpdate(
    Kind kind, DatasetRef target, SourceTrace rows, SourceTrace earlier, boolean isAtomic) {
  /** What becomes of the rows that were there. */
  public enum Kind {
    /** They stay. */
    ADD,
    /** They go, but a format that keeps versions can still show them. */
    REPLACE,
    /** They stay as they are: the new rows go to a branch, or are only staged. */
    SET_ASIDE,
    /** Those of any version may come back. */
    REWIND,
    /** Nothing is known of the place any longer. */
    FORGET
  }

  /** Whether a read may ask this dataset for the rows that it once had. */
  public static boolean keepsVersions(DatasetRef dataset) {
    return "delta".equals(dataset.format()) || "iceberg".equals(dataset.format());
  }
}
