package com.invaract.verification.spi;

import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetCheck;
import com.invaract.verification.DataQuality;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.Violation;
import com.invaract.verification.spi.facts.CheckProof;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Write;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * A write, and what its check found.
 *
 * @param write the write, with a column added for each partition directory in its path
 * @param outputs the declared outputs that it lands on; the first is the one that it was compared
 *     with
 * @param checks one for each dataset check of that output which applies to this write. A DELETE has
 *     none, and a MERGE or UPDATE has no {@code rowCount}
 */
public record WriteVerdict(
    Write write, List<Dataset> outputs, VerificationResult result, List<CheckProof> checks) {

  /** The outputs that count as written. A DROP or TRUNCATE alone writes none. */
  public List<Dataset> writtenOutputs() {
    return write.operation() == Operation.REMOVE ? List.of() : outputs;
  }

  /**
   * A copy with what an engine can't guard, each finding with the check as its {@code expected}. A
   * skippable check gives no finding, and is no longer called guarded.
   */
  public WriteVerdict withUnguardable(List<Violation> findings) {
    if (findings.isEmpty()) {
      return this;
    }
    List<Violation> left = new ArrayList<>(findings);
    List<DataQuality> entries = new ArrayList<>(result.dataQuality());
    List<CheckProof> proofs = new ArrayList<>();
    for (CheckProof proof : checks) {
      DatasetCheck check = proof.check();
      boolean skipped =
          check.strictness().skippable()
              && left.removeIf(finding -> check.toString().equals(finding.expected()));
      CheckProof now = skipped ? new CheckProof(check, proof.verdict(), false, false) : proof;
      Collections.replaceAll(entries, proof.toEntry(), now.toEntry());
      proofs.add(now);
    }
    return with(left, entries, proofs);
  }

  /** A copy with these findings added. */
  public WriteVerdict with(List<Violation> more) {
    return with(more, result.dataQuality(), checks);
  }

  private WriteVerdict with(
      List<Violation> more, List<DataQuality> entries, List<CheckProof> proofs) {
    return new WriteVerdict(
        write,
        outputs,
        new VerificationResult(
            result.contract(),
            Stream.concat(result.violations().stream(), more.stream()).toList(),
            result.unverifiableInputs(),
            entries,
            result.roleConformance(),
            result.fingerprints()),
        proofs);
  }
}
