package com.invaract.verification.notification;

import com.invaract.contract.spi.Sha256;
import com.invaract.verification.Violation;
import com.invaract.verification.notification.spi.CanonicalJson;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An application in dry-run mode has ended.
 *
 * @param statusCounts writes by {@link ContractInferenceEvent.Status} name. An empty map becomes
 *     one {@link #NO_WRITES_OBSERVED}.
 * @param mergedContractYaml null unless {@code mergeStatus} is {@code MERGED}
 * @param review null unless {@code mergeStatus} is {@code MERGED}
 */
public record DryRunSummaryEvent(
    long timestamp,
    JobInfo job,
    Map<String, Object> metadata,
    Map<String, Long> statusCounts,
    MergeStatus mergeStatus,
    @Nullable String mergedContractYaml,
    List<String> mergeConflicts,
    @Nullable DraftReview review)
    implements NotificationEvent {
  /** The only key of {@code statusCounts} when the application wrote nothing. */
  public static final String NO_WRITES_OBSERVED = "NO_WRITES_OBSERVED";

  /** Whether the run's drafts make one contract. */
  public enum MergeStatus {
    MERGED,
    CONFLICT,
    NO_DRAFTS
  }

  /**
   * How the run's statements fare against the merged draft.
   *
   * @param diagnostics what must be settled before the draft is enforced
   * @param notes what a reviewer should know, and need not act on
   */
  public record DraftReview(
      ContractInferenceEvent.SelfCheck selfCheck,
      List<Violation> selfCheckViolations,
      List<String> diagnostics,
      List<String> notes) {
    public DraftReview {
      selfCheckViolations = List.copyOf(selfCheckViolations);
      diagnostics = List.copyOf(diagnostics);
      notes = List.copyOf(notes);
    }
  }

  public DryRunSummaryEvent {
    metadata = CanonicalJson.snapshot(metadata);
    statusCounts =
        statusCounts.isEmpty() ? Map.of(NO_WRITES_OBSERVED, 1L) : Map.copyOf(statusCounts);
    mergeConflicts = List.copyOf(mergeConflicts);
  }

  /** A summary without a review. */
  public DryRunSummaryEvent(
      long timestamp,
      JobInfo job,
      Map<String, Object> metadata,
      Map<String, Long> statusCounts,
      MergeStatus mergeStatus,
      @Nullable String mergedContractYaml,
      List<String> mergeConflicts) {
    this(
        timestamp,
        job,
        metadata,
        statusCounts,
        mergeStatus,
        mergedContractYaml,
        mergeConflicts,
        null);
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
