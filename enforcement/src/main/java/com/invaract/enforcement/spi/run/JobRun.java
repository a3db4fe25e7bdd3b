package com.invaract.enforcement.spi.run;

import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import com.invaract.contract.WhenHalfWritten;
import com.invaract.enforcement.internal.dryrun.DraftLocations;
import com.invaract.enforcement.internal.events.EventPublisher;
import com.invaract.enforcement.internal.events.WriteEvents;
import com.invaract.enforcement.internal.mode.ContractInForce;
import com.invaract.enforcement.internal.mode.Enforcer;
import com.invaract.enforcement.internal.mode.ObservedMode;
import com.invaract.enforcement.internal.mode.RunMode;
import com.invaract.enforcement.internal.mode.RunTerms;
import com.invaract.enforcement.internal.mode.SwitchedOff;
import com.invaract.enforcement.internal.staging.ChangeLedger;
import com.invaract.enforcement.internal.staging.StagedVerifier;
import com.invaract.enforcement.internal.startup.ContractLoader;
import com.invaract.enforcement.internal.startup.RunInputs;
import com.invaract.enforcement.spi.DraftHint;
import com.invaract.enforcement.spi.Engine;
import com.invaract.enforcement.spi.RunSetup;
import com.invaract.enforcement.spi.Settings;
import com.invaract.enforcement.spi.StatementFacts;
import com.invaract.enforcement.spi.WriteId;
import com.invaract.enforcement.spi.WriteMetrics;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.notification.ContractValidationEvent.Status;
import com.invaract.verification.notification.NotificationSink;
import com.invaract.verification.spi.Explanation;
import com.invaract.verification.spi.Verifier;
import com.invaract.verification.spi.WriteVerdict;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Read;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/** One run of a job under Invaract, on any engine. Thread-safe. */
public final class JobRun {
  private final EventPublisher events;
  private final DatasetRoles roles;
  private final Optional<Verifier> verifier;
  private final boolean hasStages;
  private final Optional<ChangeLedger> ledger;
  private final RunMode mode;
  private final RunTerms terms;
  private final WriteEvents writes;
  private final boolean checkOnly;
  private final boolean mayStop;
  private final AtomicBoolean ended = new AtomicBoolean();

  /** Reads the contract and all else that the settings name, and throws if any can't be used. */
  public JobRun(Engine engine, RunSetup setup) {
    Settings settings = engine.settings();
    RunInputs inputs = new RunInputs(engine, setup);
    inputs.checkSettings();
    inputs.findContract();
    events = inputs.events();

    ContractLoader loader = new ContractLoader(inputs, events);
    Optional<ContractInForce> inForce =
        inputs.isDryRun() ? Optional.empty() : Optional.of(load(loader));
    verifier = inForce.map(ContractInForce::verifier);
    Optional<StagedVerifier> staged = inForce.map(ContractInForce::staged);
    hasStages = staged.filter(StagedVerifier::hasStages).isPresent();
    terms = inForce.map(ContractInForce::terms).orElseGet(() -> RunTerms.of(settings));
    roles =
        new DatasetRoles(
            staged, inputs.scratch(terms.scratch()), inputs.scratch(terms.backupScratch()));
    checkOnly = settings.is(Settings.Flag.CHECK_ONLY);
    ledger =
        staged.map(
            each ->
                new ChangeLedger(
                    each,
                    !checkOnly,
                    output -> terms.whenHalfWritten(output) == WhenHalfWritten.RESTORE));
    RunMode chosen =
        inForce.isPresent()
            ? new Enforcer(engine, inForce.get(), ledger.orElseThrow(), events)
            : inputs.isOff() ? new SwitchedOff() : inputs.dryRun(events);
    mode =
        events
            .listener()
            .<RunMode>map(listener -> new ObservedMode(chosen, listener))
            .orElse(chosen);
    writes = new WriteEvents(events, staged, settings);

    mayStop = checkOnly || (!isDryRun() && terms.mayStop());
    if (!isDryRun() && engine.reportsCompletions()) {
      events.sink().ifPresent(this::reportWritesTo);
    }
    String contract = verifier.map(each -> each.declarations().contract().reference()).orElse(null);
    events.listener().ifPresent(listener -> listener.started(contract));
  }

  /**
   * Checks a statement before it runs, and throws {@code ContractViolationException} to stop it.
   *
   * @return the verdict on each write, in order and with its proofs; none in a dry run
   */
  public List<WriteVerdict> check(StatementFacts facts) {
    writes.expect(facts);
    return mode.check(facts);
  }

  /** Reports a statement whose check failed inside Invaract, and throws as {@link #check} does. */
  public void failed(String command, Throwable cause) {
    failed(command, List.of(), cause);
  }

  /** The same, for a statement that is known to change only these datasets. */
  public void failed(String command, List<DatasetRef> targets, Throwable cause) {
    mode.failed(command, targets, cause);
  }

  /** Reports a write that has succeeded. */
  public void completed(WriteId id, WriteMetrics metrics) {
    writes.publish(id, metrics);
  }

  /** Reports a write that passed its check, and that a bad row has stopped. */
  public void rowRejected(VerificationResult result) {
    Contract contract = verifier.orElseThrow().declarations().contract();
    events.validation(result, Status.FAILED, contract.extensions());
    String message =
        Explanation.of(
            "A write broke contract " + contract.reference() + " as it ran.", result.violations());
    events
        .listener()
        .ifPresent(
            listener ->
                listener.rejected(null, new ContractViolationException(message, result, null)));
  }

  /** Tells a dry run what the facts of its next statement leave out. */
  public void note(DraftHint hint) {
    mode.note(hint);
  }

  /** What the error for a bad row adds about half-written outputs: nothing, or a space and more. */
  public String halfWrittenNote() {
    return ledger.map(each -> each.stopped(List.of(), true)).orElse("");
  }

  /** Whether a bad row in a write to this dataset must be told to {@link #afterBadRow} in time. */
  public boolean restores(DatasetRef target) {
    return ledger.filter(each -> each.restoresAt(target)).isPresent();
  }

  /**
   * Restores the output that a write was to refill, when a row has stopped that write.
   *
   * @return the error to throw, whose {@link #halfWrittenNote} is brought up to date
   */
  public ContractViolationException afterBadRow(
      ContractViolationException rejection, DatasetRef target) {
    if (!restores(target)) {
      return rejection;
    }
    String before = Explanation.oneLine(halfWrittenNote());
    String after = Explanation.oneLine(ledger.orElseThrow().stopped(List.of(target), true));
    String[] lines = String.valueOf(rejection.getMessage()).split("\n", 2);
    lines[0] = lines[0].replace(before, "") + after;
    return new ContractViolationException(String.join("\n", lines), rejection.result(), null);
  }

  /** Reports what only the end can tell, and waits for the sinks. Later calls do nothing. */
  public void end() {
    if (ended.compareAndSet(false, true)) {
      try {
        mode.end();
      } finally {
        writes.end();
        events.flush();
      }
    }
  }

  /** Adds a sink for completed writes. Returns false under {@code checkOnly}, which has none. */
  public boolean reportWritesTo(NotificationSink sink) {
    if (!checkOnly) {
      writes.add(sink);
    }
    return !checkOnly;
  }

  public List<NotificationSink> writeSinks() {
    return writes.sinks();
  }

  /** Whether a sink or a listener is to be told of each write that completes. */
  public boolean followsWrites() {
    return !writes.sinks().isEmpty() || (events.listener().isPresent() && !checkOnly);
  }

  /** Empty in a dry run. */
  public Optional<Verifier> verifier() {
    return verifier;
  }

  /** Whether no contract is enforced, which also holds for a run that {@link #isOff}. */
  public boolean isDryRun() {
    return verifier.isEmpty();
  }

  /** Whether the job has no contract and is left alone, so that no statement need be shown. */
  public boolean isOff() {
    return mode instanceof SwitchedOff;
  }

  /** Whether a row that breaks this output's constraints is counted, and written all the same. */
  public boolean onlyCountsBadRows(Dataset output) {
    return terms.onlyCountsBadRows(output);
  }

  /** Whether that holds for every output. */
  public boolean onlyCountsBadRows() {
    return terms.outputs().stream().allMatch(terms::onlyCountsBadRows);
  }

  /** Whether that holds for any output. */
  public boolean mayCountBadRows() {
    return terms.outputs().stream().anyMatch(terms::onlyCountsBadRows);
  }

  public boolean failsOnMissingOutput() {
    return !isDryRun() && terms.failsOnMissingOutput();
  }

  /** Whether a command of this name may run although it can't be checked. */
  public boolean allows(String command) {
    return terms.allows(command);
  }

  /** Whether a statement may be stopped, so that nothing may change ahead of its verdict. */
  public boolean mayStop() {
    return mayStop;
  }

  /** Whether any check may ask for a write's plan, and not just for what it reads. */
  public boolean needsPlans() {
    return events.listener().isPresent() || verifier.map(Verifier::mayNeedLogic).orElse(true);
  }

  public DatasetRoles roles() {
    return roles;
  }

  /** Whether the run must also hear of a statement that only creates an empty table. */
  public boolean followsNewTables() {
    return isDryRun() || hasStages;
  }

  /** The reads that a draft should declare, for a path as typed and the files that it matched. */
  public static List<Read> withoutGlobs(Optional<String> path, List<Read> matches) {
    return DraftLocations.withoutGlobs(path, matches);
  }

  private ContractInForce load(ContractLoader loader) {
    try {
      return loader.load();
    } catch (ContractViolationException e) {
      events
          .listener()
          .ifPresent(
              listener -> {
                listener.started(null);
                listener.rejected(null, e);
                listener.ended();
              });
      throw e;
    }
  }
}
