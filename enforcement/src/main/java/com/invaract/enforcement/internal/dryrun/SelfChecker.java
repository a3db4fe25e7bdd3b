package com.invaract.enforcement.internal.dryrun;

import static java.util.stream.Collectors.toSet;

import com.invaract.contract.Contract;
import com.invaract.contract.ContractParser;
import com.invaract.contract.InvalidFileException;
import com.invaract.contract.OrgPolicy;
import com.invaract.contract.Problem;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.verification.Fingerprints;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.notification.ContractInferenceEvent.SelfCheck;
import com.invaract.verification.spi.Verifier;
import com.invaract.verification.spi.dataset.LocationFiller;
import com.invaract.verification.spi.facts.Write;
import com.invaract.verification.spi.policy.Policies;
import com.invaract.verification.spi.policy.PolicyOutcome;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Enforces a draft, as it reads back from its YAML, on the write that it came from.
 *
 * @param options those that enforcement would use
 */
public record SelfChecker(
    VerificationOptions options,
    List<OrgPolicy> policies,
    LocationFiller noVariables,
    String defaultRoot,
    ClassLoader loader) {
  /**
   * A draft, and the result of checking its own write against it.
   *
   * @param trouble why it could not be enforced at all
   */
  record CheckedDraft(
      Draft draft,
      String yaml,
      SelfCheck verdict,
      List<Violation> violations,
      List<String> trouble,
      @Nullable Fingerprints fingerprints) {}

  /** Checks the draft, and makes each column nullable whose non-nullness can't be proved. */
  CheckedDraft check(
      Function<Set<String>, Draft> withNullable, Write write, CaseSensitivity names) {
    CheckedDraft outcome = once(withNullable.apply(Set.of()), write, names);
    Set<String> unproved =
        outcome.violations().stream()
            .filter(found -> found.type() == ViolationType.OUTPUT_FIELD_NULLABILITY_MISMATCH)
            .map(found -> String.valueOf(found.column()))
            .collect(toSet());
    return unproved.isEmpty() ? outcome : once(withNullable.apply(unproved), write, names);
  }

  private CheckedDraft once(Draft draft, Write write, CaseSensitivity names) {
    String yaml = draft.contract().toYaml();
    try {
      Contract draftRead = noVariables.fill(ContractParser.parse(yaml, "draft.yaml"));
      PolicyOutcome governed =
          Policies.apply(draftRead, policies, LocalDate.now(ZoneOffset.UTC), loader);
      VerificationOptions all = options.with(governed.options());
      Verifier verifier = new Verifier(governed.contract(), all, defaultRoot, loader);
      VerificationResult result = verifier.verify(write, names).result();
      List<Violation> violations =
          Stream.concat(governed.violations().stream(), result.violations().stream()).toList();
      SelfCheck verdict = violations.isEmpty() ? SelfCheck.PASSED : SelfCheck.FAILED;
      return new CheckedDraft(draft, yaml, verdict, violations, List.of(), result.fingerprints());
    } catch (InvalidFileException e) {
      Stream<Problem> errors = e.problems().stream().filter(Problem::isError);
      List<String> faults = errors.map(fault -> "the draft is invalid: " + fault).toList();
      return new CheckedDraft(draft, yaml, SelfCheck.INVALID, List.of(), faults, null);
    } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
      List<String> trouble = List.of("the self-check failed with " + DryRun.describe(e));
      return new CheckedDraft(draft, yaml, SelfCheck.ERROR, List.of(), trouble, null);
    }
  }
}
