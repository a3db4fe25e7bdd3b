package com.invaract.verification;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of checking one write.
 *
 * @param contract {@code id@version}
 * @param fingerprints null unless {@code computeFingerprint} is on
 */
public record VerificationResult(
    String contract,
    List<Violation> violations,
    List<UnverifiableInput> unverifiableInputs,
    List<DataQuality> dataQuality,
    List<RoleConformance> roleConformance,
    @Nullable Fingerprints fingerprints)
    implements Serializable {
  public VerificationResult {
    violations = List.copyOf(violations);
    unverifiableInputs = List.copyOf(unverifiableInputs);
    dataQuality = List.copyOf(dataQuality);
    roleConformance = List.copyOf(roleConformance);
  }

  /** A result that holds violations and nothing else. */
  public static VerificationResult of(String contract, List<Violation> violations) {
    return new VerificationResult(contract, violations, List.of(), List.of(), List.of(), null);
  }

  public boolean passed() {
    return violations.isEmpty();
  }
}
