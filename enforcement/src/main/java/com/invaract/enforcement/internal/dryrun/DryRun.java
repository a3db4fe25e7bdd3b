package com.invaract.enforcement.internal.dryrun;

import static com.invaract.verification.spi.facts.Operation.REMOVE;
import static com.invaract.verification.spi.facts.Sources.NONE;

import com.invaract.contract.DataType.Member;
import com.invaract.contract.Position;
import com.invaract.contract.Problem;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.enforcement.internal.dryrun.SelfChecker.CheckedDraft;
import com.invaract.enforcement.internal.mode.RunMode;
import com.invaract.enforcement.internal.mode.RunTerms;
import com.invaract.enforcement.spi.DraftHint;
import com.invaract.enforcement.spi.Engine;
import com.invaract.enforcement.spi.Settings;
import com.invaract.enforcement.spi.StatementFacts;
import com.invaract.enforcement.spi.StatementFacts.PlannedWrite;
import com.invaract.enforcement.spi.StatementFacts.Refusal;
import com.invaract.verification.notification.ContractInferenceEvent.Status;
import com.invaract.verification.spi.WriteVerdict;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.TableFills;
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
  private final DraftCollector drafts;
  private final boolean usedFieldsOnly;

  public DryRun(Engine engine, SelfChecker checker, DryRunReport report) {
    this.engine = engine;
    this.checker = checker;
    this.report = report;
    this.places = new DraftLocations(engine.defaultCatalog());
    this.usedFieldsOnly = engine.settings().is(Settings.Flag.DRAFT_USED_FIELDS_ONLY);
    this.drafts = new DraftCollector(places, usedFieldsOnly);
  }

  @Override
  public List<WriteVerdict> check(StatementFacts facts) {
    facts.changes().forEach(change -> isolated(change.command(), () -> drafts.note(change)));
    facts.refusals().forEach(refusal -> isolated(refusal.command(), () -> refused(refusal)));
    facts.writes().forEach(w -> isolated(w.write().command(), () -> infer(w, facts.names())));
    return List.of();
  }

  @Override
  public void failed(String command, List<DatasetRef> targets, Throwable cause) {
    if (cause instanceof InterruptedException) {
      Thread.currentThread().interrupt();
    }
    String reason =
        "Invaract failed on " + Diagnostics.inWords(command) + " with " + describe(cause);
    report.notInferred(Status.INFERENCE_ERROR, null, reason + "; the job is not affected");
  }

  @Override
  public void note(DraftHint hint) {
    if (!REPORTING.get()) {
      drafts.note(hint);
    }
  }

  @Override
  public void end() {
    Optional<JobDraft> draft;
    try {
      draft = drafts.merge(report.contractId(), report.metadata, engine.settings());
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      String why = "Invaract failed to merge the drafts with " + describe(e) + "; report it";
      draft = Optional.of(JobDraft.conflicted(List.of(Problem.error(Position.NONE, why))));
    }
    report.ended(draft, checker);
  }

  /** Leaves out the failure's message, which may quote the plan. */
  static String describe(Throwable failure) {
    StackTraceElement[] stack = failure.getStackTrace();
    return failure.getClass().getSimpleName() + (stack.length == 0 ? "" : " at " + stack[0]);
  }

  private void refused(Refusal refusal) {
    DatasetRef target = refusal.target();
    String location = target == null ? null : places.ofOutput(target).exact();
    String what = Diagnostics.inWords(refusal.command()) + " " + refusal.reason();
    if (RunTerms.of(engine.settings()).allows(refusal.command())) {
      String allowed = "; enforcement lets it run unchecked, since allowCommands lists it";
      report.notInferred(Status.SKIPPED_UNSUPPORTED, location, what + allowed);
      return;
    }
    String fate = "; enforcement would reject it as an UNVERIFIABLE_WRITE. ";
    String reason = what + fate + refusal.remediation();
    report.notInferred(Status.SKIPPED_UNRECOGNIZED, location, reason);
  }

  private void infer(PlannedWrite planned, CaseSensitivity names) {
    // An append that creates its table is planned as a creation, and tomorrow as an append.
    Write write = planned.mayBeAppend() ? planned.write().withSaveMode(null) : planned.write();
    String location = places.ofOutput(write.target()).exact();
    boolean removes = write.operation() == REMOVE;
    if (removes) {
      List<Member> columns =
          Optional.ofNullable(write.target().catalog())
              .flatMap(engine::columnsOf)
              .orElse(List.of());
      write = withColumns(write, columns);
    }
    SeenWrite seen = drafts.seen(write, names, removes || planned.byProcedure());
    Draft draft = drafted(seen);
    CheckedDraft checked = checker.check(draft.contract(), List.of(seen));
    if (!checked.unproved().isEmpty()) {
      seen = seen.withNullable(checked.unproved());
      draft = drafted(seen);
      checked = checker.check(draft.contract(), List.of(seen));
    }
    boolean isReported = removes || !planned.byProcedure();
    drafts.add(seen, draft, isReported);
    if (isReported) {
      report.inferred(location, draft, checked);
    } else {
      String reason =
          "a procedure's CALL changes %s and has no query to draft from; make sure that the contract has that table as an output"
              .formatted(location);
      report.notInferred(Status.SKIPPED_UNSUPPORTED, location, reason);
    }
  }

  private Draft drafted(SeenWrite seen) {
    Draft draft = new Drafter(seen, places).draft(report.metadata);
    if (!usedFieldsOnly) {
      return draft;
    }
    UsedColumns used = new UsedColumns(places);
    used.add(seen.write());
    return draft.with(
        draft.contract().inputs().stream().map(used::loosened).toList(), draft.output());
  }

  private static Write withColumns(Write w, List<Member> columns) {
    return new Write(
        REMOVE,
        w.command(),
        w.target(),
        null,
        columns,
        null,
        null,
        List.of(),
        NONE,
        w.logic(),
        w.logic(),
        TableFills.NONE,
        w.bounds(),
        List::of);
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
