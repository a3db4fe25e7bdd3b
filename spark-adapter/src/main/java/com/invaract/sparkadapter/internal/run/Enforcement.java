package com.invaract.sparkadapter.internal.run;

import com.invaract.contract.Contract;
import com.invaract.contract.SaveMode;
import com.invaract.contract.internal.Names;
import com.invaract.sparkadapter.internal.guard.Guards;
import com.invaract.sparkadapter.internal.review.Review;
import com.invaract.sparkadapter.internal.settings.Settings;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.VerificationOptions.Check;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.internal.Explanation;
import com.invaract.verification.internal.Verdict;
import com.invaract.verification.internal.Verifier;
import com.invaract.verification.internal.facts.DatasetRef;
import com.invaract.verification.internal.facts.Write;
import com.invaract.verification.notification.ContractValidationEvent.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Holds each statement to the contract: stops one that breaks it, or only warns. */
public final class Enforcement implements Mode {
  private static final Logger LOG = LoggerFactory.getLogger("com.invaract.Invaract");

  private final Verifier verifier;
  private final Contract contract;
  private final Settings settings;
  private final Events events;
  private final @Nullable Guards guards;
  private final Set<String> checkedOutputs = ConcurrentHashMap.newKeySet();

  Enforcement(Verifier verifier, Settings settings, Events events) {
    this.verifier = verifier;
    this.contract = verifier.declarations().contract();
    this.settings = settings;
    this.events = events;
    this.guards =
        verifier.options().has(Check.RUNTIME_DATA_QUALITY)
            ? new Guards(verifier, settings.onlyWarns())
            : null;
  }

  @Nullable Guards guards() {
    return guards;
  }

  public Verifier verifier() {
    return verifier;
  }

  /** The verdict on one change, with nothing published or thrown. */
  private Verdict verdict(Review.Entry entry, Names names) {
    Write write = entry.write();
    boolean appendDeclared =
        entry.change().mayBeAppend()
            && verifier
                .declarations()
                .output(write.target())
                .filter(match -> match.first().saveMode() == SaveMode.APPEND)
                .isPresent();
    Verdict verdict =
        verifier.verify(appendDeclared ? write.withSaveMode(SaveMode.APPEND) : write, names);
    return guards == null
        ? verdict
        : verdict.with(guards.outOfReach(entry.change(), verdict, names));
  }

  @Override
  public void judge(Review review) {
    List<Verdict> verdicts = new ArrayList<>(1);
    List<VerificationResult> results = new ArrayList<>(1);
    for (Review.Entry entry : review.writes()) {
      Verdict verdict = verdict(entry, review.names());
      verdicts.add(verdict);
      results.add(verdict.result());
    }
    review
        .refusals()
        .forEach(
            refused ->
                results.add(
                    VerificationResult.of(contract.reference(), List.of(refused.toViolation()))));
    for (Verdict verdict : verdicts) {
      verdict.outputs().forEach(output -> checkedOutputs.add(output.name()));
    }
    conclude(verdicts, results, null);
  }

  @Override
  public void failed(String command, Throwable cause) {
    // Only the cause's class: its message may quote the plan.
    Violation violation =
        Violation.of(
                ViolationType.UNVERIFIABLE_WRITE,
                "Invaract failed with "
                    + cause.getClass().getSimpleName()
                    + " while it checked "
                    + command,
                "See the attached cause. If it is a catalog that was out of reach, run the job again; else report it, and use "
                    + Settings.PREFIX
                    + "onViolation=warn meanwhile.")
            .withValues(null, command);
    conclude(
        List.of(), List.of(VerificationResult.of(contract.reference(), List.of(violation))), cause);
  }

  @Override
  public boolean mayStop() {
    return !settings.onlyWarns() || settings.is(Settings.Flag.CHECK_ONLY);
  }

  @Override
  public void end() {
    VerificationResult missing = verifier.missingOutputs(checkedOutputs);
    if (missing.passed()) {
      return;
    }
    String message =
        Explanation.of(
            "The application ended without writing every output of contract "
                + contract.reference()
                + ".",
            missing.violations());
    LOG.warn("{}", message);
    publish(missing);
    if (settings.is(Settings.Flag.FAIL_ON_MISSING_OUTPUT)) {
      ExitStatus.fail(message);
    }
  }

  @Override
  public boolean declaresInput(DatasetRef dataset) {
    return verifier.declarations().input(dataset).isPresent();
  }

  @Override
  public boolean declaresOutput(DatasetRef dataset) {
    return verifier.declarations().output(dataset).isPresent();
  }

  @Override
  public boolean needsPlans() {
    return verifier.mayNeedLogic();
  }

  private void conclude(
      List<Verdict> verdicts, List<VerificationResult> results, @Nullable Throwable cause) {
    List<Violation> violations = new ArrayList<>(0);
    for (VerificationResult result : results) {
      publish(result);
      violations.addAll(result.violations());
    }
    if (violations.isEmpty()) {
      return;
    }
    List<Verdict> broken = verdicts.stream().filter(verdict -> !verdict.result().passed()).toList();
    if (settings.onlyWarns()) {
      LOG.warn(
          Explanation.of(
              verifier.declarations(),
              broken,
              violations,
              "It runs anyway, since onViolation is warn."),
          cause);
      return;
    }
    VerificationResult result =
        results.size() == 1
            ? results.get(0)
            : VerificationResult.of(contract.reference(), violations);
    throw new ContractViolationException(
        ConnectClients.fit(
            Explanation.of(
                verifier.declarations(),
                broken,
                violations,
                "It was stopped, and changed nothing."),
            violations),
        result,
        cause);
  }

  private void publish(VerificationResult result) {
    events.validation(
        result,
        result.passed() ? Status.PASSED : settings.onlyWarns() ? Status.WARNED : Status.FAILED,
        contract.extensions());
  }
}
