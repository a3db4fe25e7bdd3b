package com.invaract.verification.internal;

import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.internal.proof.OutputProofs;

/** The checks that reason about what a write computes. One serves every write of a contract. */
public final class LogicChecks {
  private final Contract contract;
  private final VerificationOptions options;

  /** Custom rules are loaded through {@code loader}. */
  public LogicChecks(Contract contract, VerificationOptions options, ClassLoader loader) {
    this.contract = contract;
    this.options = options;
  }

  /** Whether any write under this contract could need a plan. */
  public boolean mayNeedLogic() {
    return contract.outputs().stream()
        .anyMatch(output -> OutputProofs.areNeeded(output.fields(), options));
  }

  /** Asks for the write's plan only if an active check needs it. Thread-safe. */
  public void check(Subject subject, Findings findings) {
    Dataset output = subject.output();
    if (output != null && OutputProofs.areNeeded(output.fields(), options)) {
      OutputProofs.check(subject, output, subject.write().logic().get().rows(), options, findings);
    }
  }
}
