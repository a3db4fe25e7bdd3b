package com.invaract.enforcement.internal.mode;

import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import com.invaract.contract.SaveMode;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.enforcement.internal.events.EventPublisher;
import com.invaract.enforcement.spi.Engine;
import com.invaract.enforcement.spi.RedactedCause;
import com.invaract.enforcement.spi.Settings;
import com.invaract.enforcement.spi.StatementFacts;
import com.invaract.enforcement.spi.StatementFacts.PlannedWrite;
import com.invaract.enforcement.spi.StatementFacts.Refusal;
import com.invaract.verification.ContractViolationException;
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
  private final boolean onlyWarns;
  private final Set<String> notMissing = ConcurrentHashMap.newKeySet();

  public Enforcer(Engine engine, Verifier verifier, EventPublisher events) {
    this.engine = engine;
    this.verifier = verifier;
    this.contract = verifier.declarations().contract();
    this.events = events;
    this.onlyWarns = engine.settings().onlyWarns();
  }

  @Override
  public List<WriteVerdict> check(StatementFacts facts) {
    List<WriteVerdict> verdicts =
        facts.writes().stream().map(write -> verdict(write, facts.names())).toList();
    List<VerificationResult> results = new ArrayList<>(1);
    for (WriteVerdict verdict : verdicts) {
      results.add(verdict.result());
      verdict.writtenOutputs().forEach(output -> notMissing.add(output.name()));
    }
    for (Refusal refusal : facts.refusals()) {
      String command = refusal.command();
      results.add(unverifiable(command, command + " " + refusal.reason(), refusal.remediation()));
    }
    conclude(verdicts, results, null);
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
    conclude(List.of(), List.of(unverifiable(command, message, fix)), RedactedCause.of(cause));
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
    publish(missing);
    if (engine.settings().is(Settings.Flag.FAIL_ON_MISSING_OUTPUT)) {
      engine.failJob(message);
    }
  }

  private WriteVerdict verdict(PlannedWrite planned, CaseSensitivity names) {
    Write write = planned.write();
    Declarations declared = verifier.declarations();
    boolean appends =
        planned.mayBeAppend()
            && declared.output(write.target()).stream()
                .anyMatch(match -> match.first().saveMode() == SaveMode.APPEND);
    WriteVerdict verdict =
        verifier.verify(appends ? write.withSaveMode(SaveMode.APPEND) : write, names);
    return verdict.with(planned.engineFindings().apply(verdict));
  }

  private VerificationResult unverifiable(String command, String message, String fix) {
    Violation violation = Violation.of(ViolationType.UNVERIFIABLE_WRITE, message, fix);
    return resultOf(List.of(violation.withValues(null, command)));
  }

  private VerificationResult resultOf(List<Violation> violations) {
    return VerificationResult.of(contract.reference(), violations);
  }

  private void conclude(
      List<WriteVerdict> verdicts, List<VerificationResult> results, @Nullable Throwable cause) {
    results.forEach(this::publish);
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
    String message = Explanation.of(verifier.declarations(), broken, found, outcome);
    if (!onlyWarns) {
      VerificationResult result = results.size() == 1 ? results.get(0) : resultOf(found);
      throw new ContractViolationException(engine.fitRejection(message, found), result, cause);
    }
    LOG.warn(message, cause);
  }

  private void publish(VerificationResult result) {
    Status status = result.passed() ? Status.PASSED : onlyWarns ? Status.WARNED : Status.FAILED;
    events.validation(result, status, contract.extensions());
  }
}
