package com.invaract.sparkadapter.internal.dryrun;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.invaract.contract.Contract;
import com.invaract.contract.ContractDraftMerger;
import com.invaract.contract.Problem;
import com.invaract.sparkadapter.internal.run.Events;
import com.invaract.sparkadapter.internal.settings.Settings;
import com.invaract.verification.internal.Explanation;
import com.invaract.verification.notification.ContractInferenceEvent;
import com.invaract.verification.notification.ContractInferenceEvent.Status;
import com.invaract.verification.notification.DryRunSummaryEvent;
import com.invaract.verification.notification.DryRunSummaryEvent.MergeStatus;
import com.invaract.verification.notification.internal.Failures;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells what a dry run finds: to the sink, to the callback, and with neither to the log. */
public final class DryRunReport {
  private static final Logger LOG = LoggerFactory.getLogger("com.invaract.Invaract");
  private static final int MOST_LOGGED = 100;

  private final Events events;
  private final Map<String, Object> metadata;
  private final @Nullable Consumer<Contract> callback;
  private final @Nullable DraftFile file;
  private final Map<String, Long> counts = new ConcurrentHashMap<>();
  private final Set<String> logged = ConcurrentHashMap.newKeySet();

  public DryRunReport(
      Events events,
      Map<String, String> metadata,
      @Nullable Consumer<Contract> callback,
      @Nullable DraftFile file) {
    this.events = events;
    this.metadata = Collections.unmodifiableMap(new LinkedHashMap<>(metadata));
    this.callback = callback;
    this.file = file;
  }

  Map<String, Object> metadata() {
    return metadata;
  }

  /** The job's id, else the application's name, in the letters that a contract's id may have. */
  String contractId() {
    String id =
        requireNonNullElse(events.job().jobId(), String.valueOf(events.job().name()))
            .replaceAll("[^\\p{L}\\p{N}_.-]+", "_");
    return id.isEmpty() ? Draft.ID : id;
  }

  void inferred(SelfChecker.Outcome outcome) {
    Draft draft = outcome.draft();
    List<String> diagnostics =
        Stream.concat(draft.doubts().stream(), outcome.trouble().stream()).toList();
    Status status = count(diagnostics.isEmpty() ? Status.INFERRED : Status.INFERRED_DEGRADED);
    events.publish(
        () ->
            new ContractInferenceEvent(
                events.timestamp(),
                events.job(),
                metadata,
                status,
                draft.output().location(),
                outcome.yaml(),
                null,
                diagnostics,
                outcome.verdict(),
                outcome.violations(),
                outcome.fingerprints()));
    if (callback != null) {
      try {
        callback.accept(draft.contract());
      } catch (Throwable e) { // Scala code can throw anything.
        logOnce("the callback failed with " + DryRun.describe(e));
      }
    } else if (!events.hasSink()) {
      String notes =
          Stream.concat(
                  diagnostics.stream(),
                  outcome.violations().stream()
                      .map(found -> "it fails its own write: " + found.message()))
              .map(note -> "# " + Explanation.oneLine(note) + "\n")
              .collect(joining());
      logOnce(
          "a write suggests this contract. Review it, and name its file in "
              + Settings.Text.CONTRACT.fullKey()
              + " to enforce it:\n"
              + notes
              + outcome.yaml());
    }
  }

  void notInferred(Status status, @Nullable String location, String reason) {
    count(status);
    events.publish(
        () ->
            new ContractInferenceEvent(
                events.timestamp(),
                events.job(),
                metadata,
                status,
                location,
                null,
                reason,
                List.of(),
                null,
                List.of(),
                null));
    if (!events.hasSink() || status == Status.INFERENCE_ERROR) {
      logOnce(status + ": " + Explanation.oneLine(reason));
    }
  }

  /** {@code merge} is empty when there was no draft. */
  void ended(Optional<ContractDraftMerger.Result> merge) {
    ContractDraftMerger.Result result = merge.orElse(null);
    String yaml =
        result instanceof ContractDraftMerger.Merged merged ? merged.contract().toYaml() : null;
    List<String> conflicts =
        result instanceof ContractDraftMerger.Conflicted conflicted
            ? conflicted.conflicts().stream().limit(MOST_LOGGED).map(Problem::message).toList()
            : List.of();
    MergeStatus status =
        yaml != null
            ? MergeStatus.MERGED
            : result == null ? MergeStatus.NO_DRAFTS : MergeStatus.CONFLICT;
    DryRunSummaryEvent summary =
        new DryRunSummaryEvent(
            events.timestamp(), events.job(), metadata, counts, status, yaml, conflicts);
    events.publish(() -> summary);
    if (!events.hasSink() && callback == null) {
      LOG.warn(
          "Invaract dry run ended: {}, {}{}{}",
          new TreeMap<>(summary.statusCounts()),
          status,
          conflicts.stream()
              .map(conflict -> "\n- " + Explanation.oneLine(conflict))
              .collect(joining()),
          yaml == null || file != null ? "" : ". The job's contract:\n" + yaml);
    }
    if (file != null) {
      save(file, yaml, status);
    }
  }

  private static void save(DraftFile file, @Nullable String yaml, MergeStatus status) {
    if (yaml == null) {
      LOG.warn(
          "Invaract dry run: there is no merged draft ({}), so {} is left as it was", status, file);
      return;
    }
    try {
      file.write(yaml);
      LOG.info("Invaract dry run: the merged draft is saved as {}", file);
    } catch (IOException | RuntimeException | LinkageError e) {
      LOG.warn(
          "Invaract dry run: the merged draft can't be saved as {} ({}), so here it is:\n{}",
          file,
          Failures.describe(e),
          yaml);
    }
  }

  private Status count(Status status) {
    counts.merge(status.name(), 1L, Long::sum);
    return status;
  }

  /** A loop or a stream says the same for each of its writes. */
  private void logOnce(String message) {
    if (logged.size() < MOST_LOGGED && logged.add(message)) {
      LOG.warn("Invaract dry run: {}", message);
    }
  }
}
