package com.invaract.verification.spi;

import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import com.invaract.contract.InvalidFileException;
import com.invaract.contract.Problem;
import com.invaract.contract.Rule;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.VerificationOptions.Check;
import com.invaract.verification.internal.Findings;
import com.invaract.verification.internal.MatchedWrite;
import com.invaract.verification.internal.fingerprint.Fingerprinter;
import com.invaract.verification.internal.proof.DatasetProofs;
import com.invaract.verification.internal.proof.OutputProofs;
import com.invaract.verification.internal.rules.RoleCheck;
import com.invaract.verification.internal.rules.RuleCheck;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.plan.WritePlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** The checks that reason about what a write computes. One serves every write of a contract. */
public final class LogicChecks {
  private final VerificationOptions options;
  private final Set<Check> refused;
  private final List<Scoped> rules = new ArrayList<>();
  private final List<Dataset> typed;
  private final boolean mayNeedLogic;

  /** A rule, and the names of the outputs that it is for; none means all. */
  private record Scoped(RuleCheck rule, List<String> outputs) {}

  /**
   * Custom rules are loaded through {@code loader}.
   *
   * @param refused the options that the engine refuses, which no fix may suggest
   * @throws InvalidFileException when the class of a custom rule can't be loaded
   */
  public LogicChecks(
      Contract contract, VerificationOptions options, Set<Check> refused, ClassLoader loader) {
    this.options = options;
    this.refused = refused;
    List<Problem> problems = new ArrayList<>();
    for (Rule rule : contract.rules()) {
      try {
        rules.add(new Scoped(RuleCheck.of(rule, contract, loader), rule.outputs()));
      } catch (InvalidFileException e) {
        problems.addAll(e.problems());
      }
    }
    if (!problems.isEmpty()) {
      throw new InvalidFileException(problems);
    }
    typed =
        options.has(Check.ROLE_CONSISTENCY)
            ? contract.inputs().stream().filter(input -> input.type() != null).toList()
            : List.of();
    mayNeedLogic =
        !rules.isEmpty()
            || options.has(Check.COMPUTE_FINGERPRINT)
            || !typed.isEmpty()
            || contract.outputs().stream()
                .anyMatch(o -> OutputProofs.areNeeded(o.fields(), options) || hasChecks(o));
  }

  private boolean hasChecks(Dataset output) {
    return (options.has(Check.RUNTIME_DATA_QUALITY) || options.has(Check.STATIC_DATA_QUALITY))
        && !output.checks().isEmpty();
  }

  /** Whether any write under this contract could need a plan. */
  public boolean mayNeedLogic() {
    return mayNeedLogic;
  }

  /** Asks for the write's plan only if an active check needs it. Thread-safe. */
  public void check(MatchedWrite matched, Findings findings) {
    Dataset output = matched.output();
    Supplier<WritePlan> logic = matched.write().logic();
    if (output != null && OutputProofs.areNeeded(output.fields(), options)) {
      OutputProofs.check(matched, output, logic.get().rows(), options, refused, findings);
    }
    if (output != null && hasChecks(output)) {
      DatasetProofs.check(matched, output, options, findings);
    }
    for (Scoped scoped : rules) {
      if (scoped.outputs().isEmpty()
          || (output != null && scoped.outputs().contains(output.name()))) {
        scoped.rule().check(matched, findings);
      }
    }

    if (!typed.isEmpty() && matched.write().operation() != Operation.ALTER) {
      RoleCheck.check(matched, typed, logic.get(), findings);
    }
    if (options.has(Check.COMPUTE_FINGERPRINT)) {
      findings.set(Fingerprinter.of(matched, matched.write().jobLogic().get()));
    }
  }
}
