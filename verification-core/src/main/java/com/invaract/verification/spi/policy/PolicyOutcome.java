package com.invaract.verification.spi.policy;

import com.invaract.contract.Contract;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.Violation;
import java.util.List;

/**
 * What policies make of one contract.
 *
 * @param contract with the injected rules added
 * @param options those that the policies turn on
 * @param violations breaches of policies in {@code enforce} mode
 * @param warnings breaches of policies in {@code warn} mode, and what could not be judged
 */
public record PolicyOutcome(
    Contract contract,
    VerificationOptions options,
    List<Violation> violations,
    List<Violation> warnings) {
  public PolicyOutcome {
    violations = List.copyOf(violations);
    warnings = List.copyOf(warnings);
  }
}
