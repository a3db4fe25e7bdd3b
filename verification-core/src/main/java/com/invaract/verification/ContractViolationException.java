package com.invaract.verification;

import org.jspecify.annotations.Nullable;

/**
 * Stops a job that breaks its contract. Nothing that the rejected statement would change has
 * changed.
 */
public final class ContractViolationException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final VerificationResult result;

  public ContractViolationException(
      String message, VerificationResult result, @Nullable Throwable cause) {
    super(message, cause);
    this.result = result;
  }

  public VerificationResult result() {
    return result;
  }
}
