package com.invaract.verification.spi.facts;

import com.invaract.contract.DatasetCheck;
import com.invaract.verification.DataQuality;
import com.invaract.verification.DataQuality.Verdict;

/**
 * What a write's plan proves of one dataset check, and what is left to check as the write runs.
 *
 * @param checksWrittenRows whether the write's own rows must be checked. For {@code unique} it is
 *     false when they are proved distinct from each other
 * @param checksKeptRows for {@code unique}, whether the written keys must be compared with those of
 *     the rows that stay in the dataset
 */
public record CheckProof(
    DatasetCheck check, Verdict verdict, boolean checksWrittenRows, boolean checksKeptRows) {

  public boolean isGuarded() {
    return checksWrittenRows || checksKeptRows;
  }

  /** This check's entry in a result. */
  public DataQuality toEntry() {
    return new DataQuality(
        String.join(", ", check.columns()), check.toString(), verdict, isGuarded());
  }
}
