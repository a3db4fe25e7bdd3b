package com.invaract.verification.notification;

import com.invaract.verification.VerificationResult;
import java.util.Map;

/** A write was checked. It is published before the write runs. */
public record ContractValidationEvent(
    long timestamp,
    JobInfo job,
    Map<String, Object> metadata,
    Status status,
    VerificationResult result)
    implements NotificationEvent {
  /** What became of the write. */
  public enum Status {
    PASSED,
    FAILED,
    /** It breaks the contract and was allowed to run. */
    WARNED
  }

  public ContractValidationEvent {
    metadata = CanonicalJson.snapshot(metadata);
  }

  @Override
  public String eventType() {
    return "CONTRACT_VALIDATION";
  }
}
