package com.invaract.beam.internal.run;

import com.invaract.verification.ContractViolationException;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.spi.Explanation;
import java.util.ArrayList;
import java.util.List;

/** The usual fix for a nullable output names {@code runtimeDataQuality}, which Beam refuses. */
final class NullabilityFix {
  private static final String FIX =
      "Give the write a schema in which '%s' can't be null, and drop or fill in the rows that lack it. Else declare it `nullable: true`.";

  private NullabilityFix() {}

  static ContractViolationException inBeamsTerms(ContractViolationException rejection) {
    VerificationResult result = rejection.result();
    String message = String.valueOf(rejection.getMessage());
    List<Violation> findings = new ArrayList<>();
    for (Violation finding : result.violations()) {
      Violation reworded = reworded(finding);
      findings.add(reworded);
      if (!reworded.equals(finding)) {
        message =
            message.replace(
                Explanation.oneLine(finding.remediation()),
                Explanation.oneLine(reworded.remediation()));
      }
    }
    return new ContractViolationException(
        message,
        new VerificationResult(
            result.contract(),
            findings,
            result.unverifiableInputs(),
            result.dataQuality(),
            result.roleConformance(),
            result.fingerprints()),
        rejection.getCause());
  }

  private static Violation reworded(Violation finding) {
    return finding.type() != ViolationType.OUTPUT_FIELD_NULLABILITY_MISMATCH
        ? finding
        : new Violation(
            finding.type(),
            finding.message(),
            FIX.formatted(finding.column()),
            finding.location(),
            finding.column(),
            finding.expected(),
            finding.actual(),
            finding.rule(),
            finding.position());
  }
}
