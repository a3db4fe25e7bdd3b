package com.invaract.enforcement.internal.mode;

import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import com.invaract.enforcement.internal.events.EventPublisher;
import com.invaract.enforcement.internal.staging.ChangeLedger;
import com.invaract.enforcement.internal.staging.StagedVerifier;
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
import com.invaract.verification.notification.WriteLink;
import com.invaract.verification.spi.Explanation;
import com.invaract.verification.spi.Verifier;
import com.invaract.verification.spi.WriteVerdict;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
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
  private final StagedVerifier staged;
  private final ChangeLedger ledger;
  private final WriteJudge judge;
  private final Set<String> notMissing = ConcurrentHashMap.newKeySet();

  /** The result for one write or command, and what it means for the statement. */
  private record Weighed(VerificationResult result, Reaction reaction, @Nullable WriteLink link) {
    Weighed(VerificationResult result, Reaction reaction) {
      this(result, reaction, null);
    }
  }

  public Enforcer(
      Engine engine, ContractInForce inForce, ChangeLedger ledger, EventPublisher events) {
    this.engine = engine;
    this.verifier = inForce.verifier();
    this.contract = verifier.declarations().contract();
    this.events = events;
    this.terms = inForce.terms();
    this.staged = inForce.staged();
    this.ledger = ledger;
    this.judge = new WriteJudge(inForce, ledger);
  }

  @Override
  public List<WriteVerdict> check(StatementFacts facts) {
    List<WriteVerdict> verdicts = new ArrayList<>(1);
    List<Weighed> results = new ArrayList<>(1);
    List<DatasetRef> targets = new ArrayList<>(1);
    for (PlannedWrite planned : facts.writes()) {
      WriteJudge.Judgement judged = judge.judge(planned, facts);
      verdicts.add(judged.verdict());
      WriteLink link = events.links().of(facts.id(), planned.write().target());
      results.add(new Weighed(judged.verdict().result(), judged.reaction(), link));
      targets.add(planned.write().target());
      judged.verdict().writtenOutputs().forEach(output -> notMissing.add(output.name()));
    }
    List<Refusal> allowed = new ArrayList<>(0);
    for (Refusal refusal : facts.refusals()) {
      if (terms.allows(refusal.command())) {
        allowed.add(refusal);
        continue;
      }
      String command = refusal.command();
      List<DatasetRef> target = Stream.ofNullable(refusal.target()).toList();
      targets.addAll(target);
      results.add(
          new Weighed(
              unverifiable(command, command + " " + refusal.reason(), refusal.remediation()),
              judge.unchecked(target)));
    }
    // A step with no known target may write any output, so none can be called missing.
    if (engine.showsWholeJob()
        && facts.refusals().stream().allMatch(refusal -> refusal.target() != null)) {
      facts.refusals().stream()
          .flatMap(refusal -> Stream.ofNullable(refusal.target()))
          .flatMap(this::outputsAt)
          .forEach(output -> notMissing.add(output.name()));
      VerificationResult missing = verifier.missingOutputs(notMissing);
      if (!missing.passed()) {
        boolean stops = !onlyWarnsOfMissing() || terms.failsOnMissingOutput();
        results.add(new Weighed(missing, stops ? Reaction.STOP : Reaction.WARN));
      }
    }
    conclude(verdicts, results, targets, null);
    allowed.forEach(this::reportUnchecked);
    ledger.expect(facts, verdicts);
    return verdicts;
  }

  @Override
  public void failed(String command, List<DatasetRef> targets, Throwable cause) {
    // Only the cause's class is shown, because its message may quote the plan.
    String message =
        "Invaract failed with " + cause.getClass().getSimpleName() + " while it checked " + command;
    String fix =
        "See the attached cause. If a catalog could not be reached, run the job again. Otherwise report the failure, and use %s=warn meanwhile."
            .formatted(engine.settings().spell(Settings.Text.ON_VIOLATION));
    Weighed result = new Weighed(unverifiable(command, message, fix), judge.unchecked(targets));
    conclude(List.of(), List.of(result), targets, RedactedCause.of(cause));
    ledger.expectUnknown();
    // Only warn mode gets here. The statement runs, so what it may write can't be called missing.
    Stream<Dataset> reached = targets.stream().flatMap(this::outputsAt);
    (targets.isEmpty() ? contract.outputs().stream() : reached)
        .forEach(output -> notMissing.add(output.name()));
  }

  @Override
  public void end() {
    VerificationResult missing = verifier.missingOutputs(notMissing);
    if (missing.passed() || engine.showsWholeJob()) {
      return;
    }
    String headline = "The application ended without writing every output of contract ";
    String message = Explanation.of(headline + contract.reference() + ".", missing.violations());
    LOG.warn("{}", message);
    Status status = onlyWarnsOfMissing() ? Status.WARNED : Status.FAILED;
    events.validation(missing, status, contract.extensions(), terms.failsOnMissingOutput(), null);
    if (terms.failsOnMissingOutput()) {
      events
          .listener()
          .ifPresent(
              listener ->
                  listener.rejected(null, new ContractViolationException(message, missing, null)));
      engine.failJob(message);
    }
  }

  private boolean onlyWarnsOfMissing() {
    return contract.outputs().stream()
        .filter(output -> !output.optional() && !notMissing.contains(output.name()))
        .allMatch(terms::onlyWarns);
  }

  private void reportUnchecked(Refusal refusal) {
    String command = refusal.command();
    String message =
        command + " " + refusal.reason() + "; it runs unchecked, since allowCommands lists it";
    LOG.warn("{}", Explanation.oneLine(message));
    publish(unverifiable(command, message, refusal.remediation()), true, null);
    Stream.ofNullable(refusal.target())
        .flatMap(this::outputsAt)
        .forEach(output -> notMissing.add(output.name()));
  }

  private Stream<Dataset> outputsAt(DatasetRef target) {
    return Stream.concat(
        staged.stagedOutput(target).stream(),
        verifier.declarations().output(target).stream()
            .flatMap(match -> match.declarations().stream()));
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
      List<Weighed> results,
      List<DatasetRef> targets,
      @Nullable Throwable cause) {
    List<Reaction> reactions = new ArrayList<>(1);
    List<Violation> found = new ArrayList<>(0);
    boolean stops = false;
    for (Weighed each : results) {
      reactions.add(each.reaction());
      found.addAll(each.result().violations());
      stops |= each.reaction().stops();
    }
    for (Weighed each : results) {
      publish(each.result(), !stops, each.link());
    }
    if (found.isEmpty()) {
      return;
    }
    List<WriteVerdict> broken =
        verdicts.stream().filter(verdict -> !verdict.result().passed()).toList();
    Function<String, String> explain =
        outcome -> Explanation.of(verifier.declarations(), broken, found, outcome);
    if (stops) {
      String message = explain.apply(stop(targets, reactions.contains(Reaction.STOP_FOR_POLICY)));
      VerificationResult result = results.size() == 1 ? results.get(0).result() : resultOf(found);
      throw new ContractViolationException(engine.fitRejection(message, found), result, cause);
    }
    if (reactions.contains(Reaction.FINISH)) {
      LOG.error(
          "{}",
          explain.apply(
              "It runs anyway, since the output is half written and whenHalfWritten is finish."));
    } else {
      LOG.warn(explain.apply("It runs anyway, since onViolation is warn."), cause);
    }
  }

  /** Restores what asks for it, and says how things stand. */
  private String stop(List<DatasetRef> targets, boolean forPolicy) {
    String halfWritten = ledger.stopped(targets, false);
    return (halfWritten.isEmpty()
            ? "It was stopped, and changed nothing."
            : "It was stopped." + halfWritten)
        + (forPolicy
            ? " The contract's onViolation does not cover what a policy injects, and neither does whenHalfWritten."
            : "");
  }

  private void publish(VerificationResult result, boolean onlyWarns, @Nullable WriteLink link) {
    Status status = result.passed() ? Status.PASSED : onlyWarns ? Status.WARNED : Status.FAILED;
    events.validation(result, status, contract.extensions(), false, link);
  }
}
