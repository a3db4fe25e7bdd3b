package com.invaract.verification.notification;

import com.invaract.contract.spi.Sha256;
import com.invaract.verification.Fingerprints;
import com.invaract.verification.Violation;
import com.invaract.verification.notification.spi.CanonicalJson;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Dry-run mode met a write.
 *
 * @param contractYaml the draft; null when none was inferred
 * @param reason why none was inferred
 * @param diagnostics what is in doubt about the draft
 * @param selfCheck how the write fares against its own draft; null when there is no draft
 */
public record ContractInferenceEvent(
    long timestamp,
    JobInfo job,
    Map<String, Object> metadata,
    Status status,
    @Nullable String writeLocation,
    @Nullable String contractYaml,
    @Nullable String reason,
    List<String> diagnostics,
    @Nullable SelfCheck selfCheck,
    List<Violation> selfCheckViolations,
    @Nullable Fingerprints fingerprints)
    implements NotificationEvent {
  /** How far inference got. */
  public enum Status {
    INFERRED,
    INFERRED_DEGRADED,
    SKIPPED_UNSUPPORTED,
    SKIPPED_UNRECOGNIZED,
    INFERENCE_ERROR
  }

  /** The outcome of enforcing a draft on the write that it came from. */
  public enum SelfCheck {
    PASSED,
    FAILED,
    INVALID,
    ERROR
  }

  public ContractInferenceEvent {
    metadata = CanonicalJson.snapshot(metadata);
    diagnostics = List.copyOf(diagnostics);
    selfCheckViolations = List.copyOf(selfCheckViolations);
  }

  @Override
  public String eventType() {
    return "CONTRACT_INFERENCE";
  }

  /** The SHA-256 of the draft. */
  public @Nullable String contractDigest() {
    return contractYaml == null ? null : Sha256.hex(contractYaml);
  }
}
