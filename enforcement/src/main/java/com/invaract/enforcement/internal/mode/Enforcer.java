package com.invaract.enforcement.internal.mode;

import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import com.invaract.contract.SaveMode;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.enforcement.internal.events.EventPublisher;
import com.invaract.enforcement.internal.staging.StagedVerifier;
import com.invaract.enforcement.spi.Engine;
import com.invaract.enforcement.spi.RedactedCause;
import com.invaract.enforcement.spi.Settings;
import com.invaract.enforcement.spi.StatementFacts;
import com.invaract.enforcement.spi.StatementFacts.PlannedWrite;
import com.invaract.enforcement.spi.StatementFacts.Refusal;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.VerificationOptions.Check;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.notification.ContractValidationEvent.Status;
import com.invaract.verification.spi.Explanation;
import com.invaract.verification.spi.Verifier;
import com.invaract.verification.spi.WriteVerdict;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.declared.Declarations;
import com.invaract.verification.spi.facts.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Checks each statement against the contract, and stops one that breaks it or warns of it. */
public final class Enforcer implements RunMode {
  private static final Logger LOG = LoggerFactory.getLogger("com.invaract.Invaract");

  private final Engine engine;
  private final Verifier verifier;
  private final Contract contract;
  private final EventPublisher events;
  private final RunTerms terms;
  private final Optional<Verifier> withoutPolicy;
  private final Set<String> notMissing = ConcurrentHashMap.newKeySet();

  public Enforcer(Engine engine, ContractInForce inForce, EventPublisher events) {
    this.engine = engine;
    this.verifier = inForce.verifier();
    this.contract = verifier.declarations().contract();
    this.events = events;
    this.terms = inForce.terms();
    this.withoutPolicy = inForce.withoutPolicy().map(StagedVerifier::live);
  }

  @Override
  public List<WriteVerdict> check(StatementFacts facts) {
    List<WriteVerdict> verdicts =
        facts.writes().stream().map(write -> verdict(verifier, write, facts.names())).toList();
    List<VerificationResult> results = new ArrayList<>(1);
    for (WriteVerdict verdict : verdicts) {
      results.add(verdict.result());
      verdict.writtenOutputs().forEach(output -> notMissing.add(output.name()));
    }
    List<Refusal> allowed = new ArrayList<>(0);
    for (Refusal refusal : facts.refusals()) {
      if (terms.allows(refusal.command())) {
        allowed.add(refusal);
        continue;
      }
      String command = refusal.command();
      results.add(unverifiable(command, command + " " + refusal.reason(), refusal.remediation()));
    }
    boolean escapesPolicy =
        allowed.size() < facts.refusals().size() || breaksPolicy(facts, verdicts);
    conclude(verdicts, results, escapesPolicy, null);
    allowed.forEach(this::reportUnchecked);
    return verdicts;
  }

  @Override
  public void failed(String command, List<DatasetRef> targets, Throwable cause) {
    // Only the cause's class is shown, because its message may quote the plan.
    String message =
        "Invaract failed with " + cause.getClass().getSimpleName() + " while it checked " + command;
    String fix =
        "See the attached cause. If it is a catalog that was out of reach, run the job again; else report it, and use %s=warn meanwhile."
            .formatted(engine.settings().spell(Settings.Text.ON_VIOLATION));
    conclude(
        List.of(), List.of(unverifiable(command, message, fix)), true, RedactedCause.of(cause));
    // Only warn mode gets here. The statement runs, so what it may write can't be called missing.
    Stream<Dataset> reached =
        targets.stream()
            .flatMap(target -> verifier.declarations().output(target).stream())
            .flatMap(match -> match.declarations().stream());
    (targets.isEmpty() ? contract.outputs().stream() : reached)
        .forEach(output -> notMissing.add(output.name()));
  }

  @Override
  public void end() {
    VerificationResult missing = verifier.missingOutputs(notMissing);
    if (missing.passed()) {
      return;
    }
    String headline = "The application ended without writing every output of contract ";
    String message = Explanation.of(headline + contract.reference() + ".", missing.violations());
    LOG.warn("{}", message);
    Status status = terms.onlyWarns() ? Status.WARNED : Status.FAILED;
    events.validation(missing, status, contract.extensions(), terms.failsOnMissingOutput());
    if (terms.failsOnMissingOutput()) {
      engine.failJob(message);
    }
  }

  /** Whether a write has a finding that only a policy's rules and options account for. */
  private boolean breaksPolicy(StatementFacts facts, List<WriteVerdict> verdicts) {
    for (int i = 0; withoutPolicy.isPresent() && i < verdicts.size(); i++) {
      List<Violation> found = verdicts.get(i).result().violations();
      PlannedWrite planned = facts.writes().get(i);
      if (found.isEmpty()) {
        continue;
      }
      // A write to no declared output is not held to all that the policy asks of one.
      if (verifier.declarations().output(planned.write().target()).isEmpty()
          || !verdict(withoutPolicy.get(), planned, facts.names())
              .result()
              .violations()
              .containsAll(found)) {
        return true;
      }
    }
    return false;
  }

  private void reportUnchecked(Refusal refusal) {
    String command = refusal.command();
    String message =
        command + " " + refusal.reason() + "; it runs unchecked, since allowCommands lists it";
    LOG.warn("{}", Explanation.oneLine(message));
    publish(unverifiable(command, message, refusal.remediation()), true);
    Optional.ofNullable(refusal.target())
        .flatMap(verifier.declarations()::output)
        .ifPresent(match -> match.declarations().forEach(output -> notMissing.add(output.name())));
  }

  private WriteVerdict verdict(Verifier judge, PlannedWrite planned, CaseSensitivity names) {
    Write write = planned.write();
    Declarations declared = verifier.declarations();
    boolean appends =
        planned.mayBeAppend()
            && declared.output(write.target()).stream()
                .anyMatch(match -> match.first().saveMode() == SaveMode.APPEND);
    WriteVerdict verdict =
        judge.verify(appends ? write.withSaveMode(SaveMode.APPEND) : write, names);
    // The engine's findings are those of the guard, so they belong to whoever turned it on.
    Check guard = Check.RUNTIME_DATA_QUALITY;
    return judge.options().has(guard) == verifier.options().has(guard)
        ? verdict.with(planned.engineFindings().apply(verdict))
        : verdict;
  }

  private VerificationResult unverifiable(String command, String message, String fix) {
    Violation violation = Violation.of(ViolationType.UNVERIFIABLE_WRITE, message, fix);
    return resultOf(List.of(violation.withValues(null, command)));
  }

  private VerificationResult resultOf(List<Violation> violations) {
    return VerificationResult.of(contract.reference(), violations);
  }

  private void conclude(
      List<WriteVerdict> verdicts,
      List<VerificationResult> results,
      boolean escapesPolicy,
      @Nullable Throwable cause) {
    boolean onlyWarns = terms.onlyWarns() && !(escapesPolicy && terms.policyStillStops());
    results.forEach(result -> publish(result, onlyWarns));
    List<Violation> found = results.stream().flatMap(each -> each.violations().stream()).toList();
    if (found.isEmpty()) {
      return;
    }
    List<WriteVerdict> broken =
        verdicts.stream().filter(verdict -> !verdict.result().passed()).toList();
    String outcome =
        onlyWarns
            ? "It runs anyway, since onViolation is warn."
            : "It was stopped, and changed nothing.";
    if (!onlyWarns && terms.onlyWarns()) {
      outcome += " The contract's onViolation does not cover what a policy injects.";
    }
    String message = Explanation.of(verifier.declarations(), broken, found, outcome);
    if (!onlyWarns) {
      VerificationResult result = results.size() == 1 ? results.get(0) : resultOf(found);
      throw new ContractViolationException(engine.fitRejection(message, found), result, cause);
    }
    LOG.warn(message, cause);
  }

  private void publish(VerificationResult result, boolean onlyWarns) {
    Status status = result.passed() ? Status.PASSED : onlyWarns ? Status.WARNED : Status.FAILED;
    events.validation(result, status, contract.extensions());
  }
}
