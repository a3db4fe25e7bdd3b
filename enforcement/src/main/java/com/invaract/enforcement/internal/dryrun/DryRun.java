package com.invaract.enforcement.internal.dryrun;

import static com.invaract.verification.spi.facts.Operation.ALTER;
import static com.invaract.verification.spi.facts.Operation.REMOVE;
import static com.invaract.verification.spi.facts.Sources.NONE;

import com.invaract.contract.DataType.Member;
import com.invaract.contract.SaveMode;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.enforcement.internal.dryrun.SelfChecker.CheckedDraft;
import com.invaract.enforcement.internal.mode.RunMode;
import com.invaract.enforcement.internal.mode.RunTerms;
import com.invaract.enforcement.spi.DraftHint;
import com.invaract.enforcement.spi.Engine;
import com.invaract.enforcement.spi.StatementFacts;
import com.invaract.enforcement.spi.StatementFacts.PlannedWrite;
import com.invaract.enforcement.spi.StatementFacts.Refusal;
import com.invaract.verification.notification.ContractInferenceEvent.Status;
import com.invaract.verification.spi.WriteVerdict;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Write;
import java.util.List;
import java.util.Optional;

/** Infers a contract from each statement, and stops none. */
public final class DryRun implements RunMode {
  /** A callback or a sink may save a draft through the engine, and that write is not the job's. */
  private static final ThreadLocal<Boolean> REPORTING = ThreadLocal.withInitial(() -> false);

  private final Engine engine;
  private final SelfChecker checker;
  private final DryRunReport report;
  private final DraftLocations places;
  private final DraftCollector drafts = new DraftCollector();

  public DryRun(Engine engine, SelfChecker checker, DryRunReport report) {
    this.engine = engine;
    this.checker = checker;
    this.report = report;
    this.places = new DraftLocations(engine.defaultCatalog());
  }

  @Override
  public List<WriteVerdict> check(StatementFacts facts) {
    facts.refusals().forEach(refusal -> isolated(refusal.command(), () -> refused(refusal)));
    facts.writes().forEach(w -> isolated(w.write().command(), () -> infer(w, facts.names())));
    return List.of();
  }

  @Override
  public void failed(String command, List<DatasetRef> targets, Throwable cause) {
    if (cause instanceof InterruptedException) {
      Thread.currentThread().interrupt();
    }
    String reason = "Invaract failed on " + command + " with " + describe(cause);
    report.notInferred(Status.INFERENCE_ERROR, null, reason + "; the job is not affected");
  }

  @Override
  public void note(DraftHint hint) {
    if (hint instanceof DraftHint.Drop drop) {
      drafts.noteEmptied(places.ofOutput(drop.table()).location());
    } else if (hint instanceof DraftHint.Registration registration) {
      drafts.noteRegistered(places.ofOutput(registration.table()).location());
    }
  }

  @Override
  public void end() {
    report.ended(drafts);
  }

  /** Leaves out the failure's message, which may quote the plan. */
  static String describe(Throwable failure) {
    StackTraceElement[] stack = failure.getStackTrace();
    return failure.getClass().getSimpleName() + (stack.length == 0 ? "" : " at " + stack[0]);
  }

  private void refused(Refusal refusal) {
    DatasetRef target = refusal.target();
    String location = target == null ? null : places.ofOutput(target).location();
    if (RunTerms.of(engine.settings()).allows(refusal.command())) {
      String allowed = "; enforcement lets it run unchecked, since allowCommands lists it";
      report.notInferred(
          Status.SKIPPED_UNSUPPORTED,
          location,
          refusal.command() + " " + refusal.reason() + allowed);
      return;
    }
    String fate = "; enforcement would reject it as an UNVERIFIABLE_WRITE. ";
    String reason = refusal.command() + " " + refusal.reason() + fate + refusal.remediation();
    report.notInferred(Status.SKIPPED_UNRECOGNIZED, location, reason);
  }

  private void infer(PlannedWrite planned, CaseSensitivity names) {
    // An append that creates its table is planned as a creation, and tomorrow as an append.
    Write write = planned.mayBeAppend() ? planned.write().withSaveMode(null) : planned.write();
    String location = places.ofOutput(write.target()).location();
    if (write.operation() == ALTER && write.saveMode() == SaveMode.OVERWRITE) {
      drafts.noteEmptied(location);
    }
    if (write.operation() == REMOVE) {
      drafts.noteEmptied(location);
      Optional<CheckedDraft> checked =
          Optional.ofNullable(write.target().catalog())
              .flatMap(engine::columnsOf)
              .map(columns -> drafted(withColumns(write, columns), names));
      checked.ifPresent(table -> drafts.addFallback(table.draft(), true));
      checked.ifPresentOrElse(report::inferred, () -> unsupported(write.command(), location));
    } else if (planned.byProcedure()) {
      drafts.addFallback(drafted(write, names).draft(), false);
      unsupported("a procedure's CALL", location);
    } else {
      CheckedDraft checked = drafted(write, names);
      drafts.add(checked.draft());
      report.inferred(checked);
    }
  }

  private static Write withColumns(Write w, List<Member> columns) {
    return new Write(
        REMOVE, w.command(), w.target(), null, columns, null, null, List.of(), NONE, w.logic());
  }

  private CheckedDraft drafted(Write write, CaseSensitivity names) {
    Drafter drafter = new Drafter(write, names, places);
    return checker.check(nullable -> drafter.draft(report.metadata, nullable), write, names);
  }

  private void unsupported(String what, String location) {
    String reason =
        "%s changes %s and has no columns to infer a draft from; enforcement accepts it on a declared output"
            .formatted(what, location);
    report.notInferred(Status.SKIPPED_UNSUPPORTED, location, reason);
  }

  private void isolated(String command, Runnable step) {
    if (REPORTING.get()) {
      return;
    }
    REPORTING.set(true);
    try {
      step.run();
    } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
      failed(command, List.of(), e);
    } finally {
      REPORTING.remove();
    }
  }
}
