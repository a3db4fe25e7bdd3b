package com.invaract.verification;

import com.invaract.contract.DatasetType;
import java.io.Serializable;

/** Whether the job uses an input, named by {@code dataset}, as its declared type allows. */
public record RoleConformance(
    String dataset, DatasetType datasetType, Verdict verdict, String detail)
    implements Serializable {
  /** {@code toString} gives the spelling in events. */
  public enum Verdict {
    CONFORMS("Conforms"),
    CONTRADICTS("Contradicts"),
    CANNOT_DETERMINE("CannotDetermine");

    private final String spelling;

    Verdict(String spelling) {
      this.spelling = spelling;
    }

    @Override
    public String toString() {
      return spelling;
    }
  }
}
