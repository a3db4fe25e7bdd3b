package com.invaract.cli.internal.report;

import com.invaract.cli.internal.output.Diagnostic;
import com.invaract.cli.internal.output.Diagnostic.Severity;
import com.invaract.cli.internal.output.OutputText;
import com.invaract.contract.Contract;
import com.invaract.contract.ContractDraftMerger;
import com.invaract.contract.ContractDraftMerger.Conflicted;
import com.invaract.contract.ContractDraftMerger.Merged;
import com.invaract.contract.ContractDraftMerger.Result;
import com.invaract.contract.ContractValidator;
import com.invaract.contract.InvalidFileException;
import com.invaract.contract.Position;
import com.invaract.contract.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;

/** The drafts of one job's dry runs, and the contract that they make. */
final class JobRuns {
  /** By its YAML, each distinct draft and the latest run that had it. */
  private final Map<String, RunDraft> drafts = new HashMap<>();

  private final Set<String> runs = new HashSet<>();
  private final Set<String> runsWithDraft = new HashSet<>();
  final Set<String> applicationNames = new HashSet<>();

  /** A run of release 0.1.0 has no review, and its draft has no patterns and no mayOmit. */
  private record RunDraft(String yaml, long time, boolean isReviewed, Position position) {}

  private static final Comparator<RunDraft> AGE =
      Comparator.comparingLong(RunDraft::time).thenComparing(RunDraft::yaml);

  void add(EventObject event, Position position) {
    EventObject job = event.object("job");
    String run = FleetAggregator.first(job.text("runId"), job.text("startTimeMs"));
    runs.add(run);
    applicationNames.add(job.text("name"));
    String yaml = event.text("mergedContractYaml");
    if (!yaml.isEmpty()) {
      runsWithDraft.add(run);
      boolean isReviewed = !event.text("selfCheck").isEmpty();
      keep(new RunDraft(yaml, event.number("timestamp"), isReviewed, position));
    }
  }

  void addAll(JobRuns other) {
    runs.addAll(other.runs);
    runsWithDraft.addAll(other.runsWithDraft);
    other.drafts.values().forEach(this::keep);
  }

  /** Empty when there is no draft or the drafts disagree, and then {@code findings} says which. */
  Optional<Contract> merge(String name, String version, List<Diagnostic> findings) {
    if (runsWithDraft.size() < runs.size()) {
      String message =
          "%s: %s of %s left no draft, and so can't be merged; the report command tells why"
              .formatted(
                  name, runs.size() - runsWithDraft.size(), OutputText.count(runs.size(), "run"));
      findings.add(new Diagnostic(Severity.WARNING, "NO_DRAFT", message, Position.NONE));
    }
    List<Contract> parsed = new ArrayList<>();
    boolean allReviewed = true;
    for (RunDraft draft : drafts.values().stream().sorted(AGE).toList()) {
      try {
        Contract read = EventDrafts.parse(draft.yaml());
        parsed.add(draft.isReviewed() ? read : RunDrafts.withPatterns(read));
        allReviewed &= draft.isReviewed();
      } catch (InvalidFileException e) {
        String message =
            name + ": a draft that can't be read is left out: " + e.problems().get(0).message();
        findings.add(new Diagnostic(Severity.WARNING, "NO_DRAFT", message, draft.position()));
      }
    }
    if (parsed.isEmpty()) {
      return Optional.empty();
    }
    Contract latest = parsed.get(parsed.size() - 1);
    parsed.replaceAll(draft -> RunDrafts.taggedAs(latest, draft));
    if (allReviewed) {
      parsed = RunDrafts.sharingMayOmit(parsed);
    }
    Result result = ContractDraftMerger.merge(parsed, latest.id(), version);
    List<Problem> faults =
        result instanceof Merged merged
            ? ContractValidator.validate(merged.contract()).stream()
                .filter(Problem::isError)
                .toList()
            : ((Conflicted) result).conflicts();
    for (Problem fault : faults) {
      findings.add(
          new Diagnostic(
              Severity.ERROR,
              result instanceof Merged ? "INVALID_CONTRACT" : "CONFLICT",
              name + ": " + fault.message().replaceFirst(" \\(the other draft is [^)]*\\)$", ""),
              result instanceof Merged
                  ? null
                  : "If the job or its data changed, merge only the events from after the change.",
              Position.NONE));
    }
    return faults.isEmpty() ? Optional.of(((Merged) result).contract()) : Optional.empty();
  }

  private void keep(RunDraft draft) {
    drafts.merge(draft.yaml(), draft, BinaryOperator.maxBy(AGE));
  }
}
