package com.invaract.verification.notification;

import com.invaract.contract.spi.Sha256;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An application in dry-run mode has ended.
 *
 * @param statusCounts writes by {@link ContractInferenceEvent.Status} name. An empty map becomes
 *     one {@link #NO_WRITES_OBSERVED}.
 * @param mergedContractYaml null unless {@code mergeStatus} is {@code MERGED}
 */
public record DryRunSummaryEvent(
    long timestamp,
    JobInfo job,
    Map<String, Object> metadata,
    Map<String, Long> statusCounts,
    MergeStatus mergeStatus,
    @Nullable String mergedContractYaml,
    List<String> mergeConflicts)
    implements NotificationEvent {
  /** The only key of {@code statusCounts} when the application wrote nothing. */
  public static final String NO_WRITES_OBSERVED = "NO_WRITES_OBSERVED";

  /** Whether the run's drafts make one contract. */
  public enum MergeStatus {
    MERGED,
    CONFLICT,
    NO_DRAFTS
  }

  public DryRunSummaryEvent {
    metadata = CanonicalJson.snapshot(metadata);
    statusCounts =
        statusCounts.isEmpty() ? Map.of(NO_WRITES_OBSERVED, 1L) : Map.copyOf(statusCounts);
    mergeConflicts = List.copyOf(mergeConflicts);
  }

  @Override
  public String eventType() {
    return "DRY_RUN_SUMMARY";
  }

  /** The SHA-256 of the merged draft. */
  public @Nullable String mergedContractDigest() {
    return mergedContractYaml == null ? null : Sha256.hex(mergedContractYaml);
  }
}
