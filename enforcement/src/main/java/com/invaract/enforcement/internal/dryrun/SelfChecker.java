package com.invaract.enforcement.internal.dryrun;

import static java.util.stream.Collectors.toSet;

import com.invaract.contract.Contract;
import com.invaract.contract.ContractParser;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.InvalidFileException;
import com.invaract.contract.OrgPolicy;
import com.invaract.contract.Problem;
import com.invaract.contract.WhenHalfWritten;
import com.invaract.enforcement.internal.mode.PolicyFloor;
import com.invaract.enforcement.internal.mode.RunTerms;
import com.invaract.enforcement.spi.Settings;
import com.invaract.verification.Fingerprints;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.VerificationOptions.Check;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.notification.ContractInferenceEvent.SelfCheck;
import com.invaract.verification.spi.Verifier;
import com.invaract.verification.spi.dataset.LocationFiller;
import com.invaract.verification.spi.policy.Policies;
import com.invaract.verification.spi.policy.PolicyOutcome;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Enforces a draft, as it reads back from its YAML, on the statements that it came from.
 *
 * @param options those that enforcement would use
 * @param refused the options that the engine refuses
 */
public record SelfChecker(
    VerificationOptions options,
    Set<Check> refused,
    List<OrgPolicy> policies,
    LocationFiller noVariables,
    String defaultRoot,
    ClassLoader loader) {
  /**
   * The result of checking statements against their draft.
   *
   * @param trouble why it could not be enforced at all
   */
  record CheckedDraft(
      String yaml,
      SelfCheck verdict,
      List<Violation> violations,
      List<String> trouble,
      @Nullable Fingerprints fingerprints) {
    /** The columns that are drafted as non-null, and can't be proved to be. */
    Set<String> unproved() {
      return violations.stream()
          .filter(found -> found.type() == ViolationType.OUTPUT_FIELD_NULLABILITY_MISMATCH)
          .map(found -> String.valueOf(found.column()))
          .collect(toSet());
    }
  }

  /** The fingerprints are those of the last statement. */
  CheckedDraft check(Contract draft, List<SeenWrite> statements) {
    String yaml = draft.toYaml();
    try {
      PolicyOutcome governed = governed(ContractParser.parse(yaml, "draft.yaml"));
      VerificationOptions all = options.with(governed.options());
      Verifier verifier = new Verifier(governed.contract(), all, refused, defaultRoot, loader);
      Set<Violation> violations = new LinkedHashSet<>(governed.violations());
      Fingerprints fingerprints = null;
      for (SeenWrite seen : statements) {
        VerificationResult result = verifier.verify(seen.write(), seen.names()).result();
        violations.addAll(result.violations());
        fingerprints = result.fingerprints();
      }
      SelfCheck verdict = violations.isEmpty() ? SelfCheck.PASSED : SelfCheck.FAILED;
      return new CheckedDraft(yaml, verdict, List.copyOf(violations), List.of(), fingerprints);
    } catch (InvalidFileException e) {
      Stream<Problem> errors = e.problems().stream().filter(Problem::isError);
      List<String> faults = errors.map(fault -> "the draft is invalid: " + fault).toList();
      return new CheckedDraft(yaml, SelfCheck.INVALID, List.of(), faults, null);
    } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
      List<String> trouble = List.of("the self-check failed with " + DryRun.describe(e));
      return new CheckedDraft(yaml, SelfCheck.ERROR, List.of(), trouble, null);
    }
  }

  /**
   * The keys that a draft which has passed relies on, and that a pin or a policy would overrule.
   */
  List<String> overruled(Contract draft, Settings settings) {
    PolicyFloor floor = PolicyFloor.of(policies, governed(draft));
    RunTerms terms = new RunTerms(settings, draft.enforcement(), draft.outputs(), floor);
    List<String> doubts = new ArrayList<>();
    List<String> scratch = new ArrayList<>(draft.enforcement().scratch());
    scratch.removeAll(terms.scratch());
    if (!scratch.isEmpty()) {
      doubts.add(Diagnostics.scratchIgnored(scratch, settings.spell(Settings.Text.SCRATCH)));
    }
    for (Dataset output : draft.outputs()) {
      if (output.option(DatasetOption.WHEN_HALF_WRITTEN) == WhenHalfWritten.FINISH
          && output.option(DatasetOption.STAGED_AT) == null
          && terms.whenHalfWritten(output) != WhenHalfWritten.FINISH) {
        doubts.add(Diagnostics.finishIgnored(output.location()));
      }
    }
    return doubts;
  }

  private PolicyOutcome governed(Contract draft) {
    return Policies.apply(noVariables.fill(draft), policies, LocalDate.now(ZoneOffset.UTC), loader);
  }
}
