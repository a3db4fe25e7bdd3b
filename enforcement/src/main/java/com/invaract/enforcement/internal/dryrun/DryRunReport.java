package com.invaract.enforcement.internal.dryrun;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.invaract.contract.Contract;
import com.invaract.contract.ContractDraftMerger;
import com.invaract.contract.Problem;
import com.invaract.enforcement.internal.dryrun.SelfChecker.CheckedDraft;
import com.invaract.enforcement.internal.events.EventPublisher;
import com.invaract.enforcement.spi.Engine;
import com.invaract.enforcement.spi.Settings.Group;
import com.invaract.enforcement.spi.Settings.Text;
import com.invaract.verification.notification.ContractInferenceEvent;
import com.invaract.verification.notification.ContractInferenceEvent.SelfCheck;
import com.invaract.verification.notification.ContractInferenceEvent.Status;
import com.invaract.verification.notification.DryRunSummaryEvent;
import com.invaract.verification.notification.DryRunSummaryEvent.DraftReview;
import com.invaract.verification.notification.DryRunSummaryEvent.MergeStatus;
import com.invaract.verification.notification.spi.FailureMessages;
import com.invaract.verification.spi.Explanation;
import com.invaract.verification.spi.dataset.Locations;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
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

/** Reports what a dry run finds to the sink and the callback, or to the log if it has neither. */
public final class DryRunReport {
  private static final Logger LOG = LoggerFactory.getLogger("com.invaract.Invaract");
  private static final int MOST_LOGGED = 100;

  private final Engine engine;
  private final EventPublisher events;
  final Map<String, Object> metadata;
  private final @Nullable Consumer<Contract> callback;
  private final Map<String, Long> counts = new ConcurrentHashMap<>();
  private final Set<String> logged = ConcurrentHashMap.newKeySet();

  public DryRunReport(Engine engine, EventPublisher events, @Nullable Consumer<Contract> callback) {
    this.engine = engine;
    this.events = events;
    this.metadata = Collections.unmodifiableMap(engine.settings().get(Group.CONTRACT_METADATA));
    this.callback = callback;
  }

  /** The job's id, else the application's name, in the letters that a contract's id may have. */
  String contractId() {
    String id =
        requireNonNullElse(events.job().jobId(), String.valueOf(events.job().name()))
            .replaceAll("[^\\p{L}\\p{N}_.-]+", "_");
    return id.isEmpty() ? Drafter.ID : id;
  }

  void inferred(String location, Draft draft, CheckedDraft outcome) {
    List<String> diagnostics =
        Stream.of(draft.notes(), draft.doubts(), outcome.trouble()).flatMap(List::stream).toList();
    Status status = diagnostics.isEmpty() ? Status.INFERRED : Status.INFERRED_DEGRADED;
    publish(status, location, null, diagnostics, Optional.of(outcome));
    if (callback != null) {
      try {
        callback.accept(draft.contract());
      } catch (Throwable e) { // Scala code can throw anything.
        logOnce("the callback failed with " + DryRun.describe(e));
      }
    } else if (events.sink().isEmpty()) {
      Stream<String> failures =
          outcome.violations().stream().map(found -> "it fails its own write: " + found.message());
      String notes =
          Stream.concat(diagnostics.stream(), failures)
              .map(note -> "# " + Explanation.oneLine(note) + "\n")
              .collect(joining());
      logOnce(
          "a write suggests this contract. Review it, and name its file in %s to enforce it:\n%s%s"
              .formatted(engine.settings().spell(Text.CONTRACT), notes, outcome.yaml()));
    }
  }

  void notInferred(Status status, @Nullable String location, String reason) {
    publish(status, location, reason, List.of(), Optional.empty());
    if (events.sink().isEmpty() || status == Status.INFERENCE_ERROR) {
      logOnce(status + ": " + Explanation.oneLine(reason));
    }
  }

  void ended(Optional<JobDraft> outcome, SelfChecker checker) {
    String yaml = null;
    DraftReview review = null;
    List<String> conflicts = List.of();
    MergeStatus status = MergeStatus.NO_DRAFTS;
    JobDraft draft = outcome.orElse(null);
    if (draft != null && draft.result() instanceof ContractDraftMerger.Merged merged) {
      CheckedDraft checked = checker.check(merged.contract(), draft.statements());
      yaml = checked.yaml();
      status = MergeStatus.MERGED;
      List<String> doubts = new ArrayList<>(draft.doubts());
      doubts.addAll(checked.trouble());
      if (checked.verdict() == SelfCheck.PASSED) {
        doubts.addAll(checker.overruled(merged.contract(), engine.settings()));
      }
      review =
          new DraftReview(
              checked.verdict(),
              first(checked.violations().stream()),
              first(doubts.stream()),
              first(draft.notes().stream()));
    } else if (draft != null && draft.result() instanceof ContractDraftMerger.Conflicted failed) {
      conflicts = first(failed.conflicts().stream().map(Problem::message));
      status = MergeStatus.CONFLICT;
    }
    DryRunSummaryEvent summary =
        new DryRunSummaryEvent(
            events.timestamp(), events.job(), metadata, counts, status, yaml, conflicts, review);
    events.publish(() -> summary);
    List<String> files = DraftTargets.of(engine.settings(), events.job());
    log(summary, !files.isEmpty());
    for (String file : files) {
      save(file, yaml, status);
    }
  }

  /** A conflict, or a draft that fails its own run, is logged even where a sink gets the rest. */
  private void log(DryRunSummaryEvent summary, boolean isSaved) {
    boolean onlyLogs = events.sink().isEmpty() && callback == null;
    List<String> lines = new ArrayList<>(summary.mergeConflicts());
    DraftReview review = summary.review();
    if (review != null) {
      review
          .selfCheckViolations()
          .forEach(found -> lines.add("the draft fails this run: " + found.message()));
    }
    if (!onlyLogs && lines.isEmpty()) {
      return;
    }
    if (review != null) {
      lines.addAll(review.diagnostics());
      lines.addAll(review.notes());
    }
    String yaml = summary.mergedContractYaml();
    LOG.warn(
        "Invaract dry run ended. Writes by status: {}. Merge of their drafts: {}{}{}",
        new TreeMap<>(summary.statusCounts()),
        summary.mergeStatus(),
        lines.stream().map(each -> "\n- " + Explanation.oneLine(each)).collect(joining()),
        yaml == null || isSaved || !onlyLogs ? "" : "\nThe job's contract:\n" + yaml);
  }

  private static <T> List<T> first(Stream<T> items) {
    return items.limit(MOST_LOGGED).toList();
  }

  private void save(String file, @Nullable String yaml, MergeStatus status) {
    String shown = Explanation.oneLine(Locations.shown(file));
    if (yaml == null) {
      warn("there is no merged draft (%s), so %s is left as it was".formatted(status, shown));
      return;
    }
    try {
      engine.files().save(file, yaml);
      LOG.info("Invaract dry run: the merged draft is saved as {}", shown);
    } catch (IOException | RuntimeException | LinkageError e) {
      String why = FailureMessages.describe(e);
      warn(
          "the merged draft can't be saved as %s (%s), so here it is:\n%s"
              .formatted(shown, why, yaml));
    }
  }

  private static void warn(String message) {
    LOG.warn("Invaract dry run: {}", message);
  }

  private void publish(
      Status status,
      @Nullable String location,
      @Nullable String reason,
      List<String> diagnostics,
      Optional<CheckedDraft> checked) {
    counts.merge(status.name(), 1L, Long::sum);
    events.publish(
        () ->
            new ContractInferenceEvent(
                events.timestamp(),
                events.job(),
                metadata,
                status,
                location,
                checked.map(CheckedDraft::yaml).orElse(null),
                reason,
                diagnostics,
                checked.map(CheckedDraft::verdict).orElse(null),
                checked.map(CheckedDraft::violations).orElse(List.of()),
                checked.map(CheckedDraft::fingerprints).orElse(null)));
  }

  /** A loop or a stream would otherwise log the same line for each of its writes. */
  private void logOnce(String message) {
    if (logged.size() < MOST_LOGGED && logged.add(message)) {
      warn(message);
    }
  }
}
