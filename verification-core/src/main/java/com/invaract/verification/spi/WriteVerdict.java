package com.invaract.verification.spi;

import com.invaract.contract.Dataset;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.Violation;
import com.invaract.verification.spi.facts.CheckProof;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Write;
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

  /** A copy with these findings added. */
  public WriteVerdict with(List<Violation> more) {
    return new WriteVerdict(
        write,
        outputs,
        new VerificationResult(
            result.contract(),
            Stream.concat(result.violations().stream(), more.stream()).toList(),
            result.unverifiableInputs(),
            result.dataQuality(),
            result.roleConformance(),
            result.fingerprints()),
        checks);
  }
}
