package com.invaract.verification.notification;

import com.invaract.verification.VerificationResult;
import com.invaract.verification.notification.spi.CanonicalJson;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A write was checked. It is published before the write runs.
 *
 * @param contractDigest the SHA-256 of the contract in force; null when none could be read
 * @param failsJob whether it tells of missing outputs, and {@code failOnMissingOutput} is on
 * @param link null when the event is not about one write
 */
public record ContractValidationEvent(
    long timestamp,
    JobInfo job,
    Map<String, Object> metadata,
    Status status,
    VerificationResult result,
    @Nullable String contractDigest,
    boolean failsJob,
    @Nullable WriteLink link)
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

  /** An event without a digest. */
  public ContractValidationEvent(
      long timestamp,
      JobInfo job,
      Map<String, Object> metadata,
      Status status,
      VerificationResult result) {
    this(timestamp, job, metadata, status, result, null, false, null);
  }

  @Override
  public String eventType() {
    return "CONTRACT_VALIDATION";
  }
}
