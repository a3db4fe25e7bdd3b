package com.invaract.verification.internal.proof;

import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetCheck;
import com.invaract.contract.SaveMode;
import com.invaract.verification.DataQuality.Verdict;
import com.invaract.verification.internal.Findings;
import com.invaract.verification.internal.MatchedWrite;
import com.invaract.verification.spi.facts.CheckProof;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Write;

/** Works out what each dataset check leaves to be checked as a write runs. */
public final class DatasetProofs {
  private DatasetProofs() {}

  public static void check(MatchedWrite matched, Dataset output, Findings findings) {
    Write write = matched.write();
    if (write.operation() == Operation.ALTER || write.operation() == Operation.DELETE) {
      return;
    }
    for (DatasetCheck check : output.checks()) {
      if (check instanceof DatasetCheck.RowCount && write.operation() != Operation.WRITE) {
        continue;
      }
      boolean replacesAll =
          write.saveMode() == SaveMode.OVERWRITE
              && write.partitioning() != null
              && write.partitioning().isEmpty();
      boolean kept =
          check instanceof DatasetCheck.Unique unique
              && unique.scope() == DatasetCheck.KeyScope.DATASET
              && !replacesAll;
      findings.add(new CheckProof(check, Verdict.NOT_GUARANTEED, true, kept));
    }
  }
}
