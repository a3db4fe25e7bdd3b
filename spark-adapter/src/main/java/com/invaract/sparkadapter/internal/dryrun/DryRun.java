package com.invaract.sparkadapter.internal.dryrun;

import com.invaract.contract.internal.Names;
import com.invaract.sparkadapter.internal.dataset.Datasets;
import com.invaract.sparkadapter.internal.review.Review;
import com.invaract.sparkadapter.internal.run.Mode;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.verification.internal.facts.DatasetRef;
import com.invaract.verification.internal.facts.Operation;
import com.invaract.verification.internal.facts.Read;
import com.invaract.verification.internal.facts.Write;
import com.invaract.verification.notification.ContractInferenceEvent.Status;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Infers a contract from each statement, and stops none. */
public final class DryRun implements Mode {
  /** A callback or a sink may save a draft through Spark, and that write is not the job's. */
  private static final ThreadLocal<Boolean> REPORTING = ThreadLocal.withInitial(() -> false);

  private final SelfChecker checker;
  private final DryRunReport report;
  private final boolean checkOnly;
  private final Drafts drafts = new Drafts();

  public DryRun(SelfChecker checker, DryRunReport report, boolean checkOnly) {
    this.checker = checker;
    this.report = report;
    this.checkOnly = checkOnly;
  }

  @Override
  public void note(LogicalPlan plan, Datasets datasets) {
    Removals.tableNamedBy(plan, datasets).ifPresent(drafts::noteEmptied);
  }

  @Override
  public void judge(Review review) {
    for (Effect.Refused refused : review.refusals()) {
      DatasetRef target = refused.target();
      isolated(
          refused.command(),
          () ->
              report.notInferred(
                  Status.SKIPPED_UNRECOGNIZED,
                  target == null ? null : DraftLocations.ofOutput(target).location(),
                  refused.command()
                      + " "
                      + refused.reason()
                      + "; enforcement would reject it as an UNVERIFIABLE_WRITE. "
                      + refused.remediation()));
    }
    for (Review.Entry entry : review.writes()) {
      // An append that creates its table is planned as a creation, and tomorrow as an append.
      Write write = entry.change().mayBeAppend() ? entry.write().withSaveMode(null) : entry.write();
      isolated(write.command(), () -> infer(write, review.names()));
    }
  }

  @Override
  public void failed(String command, Throwable cause) {
    if (cause instanceof InterruptedException) {
      Thread.currentThread().interrupt();
    }
    report.notInferred(
        Status.INFERENCE_ERROR,
        null,
        "Invaract failed on " + command + " with " + describe(cause) + "; the job is not affected");
  }

  @Override
  public boolean mayStop() {
    return checkOnly;
  }

  @Override
  public void end() {
    report.ended(drafts.merge(report.contractId()));
  }

  @Override
  public boolean declaresInput(DatasetRef dataset) {
    return false;
  }

  @Override
  public boolean declaresOutput(DatasetRef dataset) {
    return false;
  }

  @Override
  public boolean needsPlans() {
    return true;
  }

  @Override
  public List<Read> reads(LogicalPlan relation, List<Read> reads) {
    return DraftLocations.withoutGlobs(relation, reads);
  }

  /** Without its message, which may quote the plan. */
  static String describe(Throwable failure) {
    StackTraceElement[] stack = failure.getStackTrace();
    return failure.getClass().getSimpleName() + (stack.length == 0 ? "" : " at " + stack[0]);
  }

  private void infer(Write write, Names names) {
    String location = DraftLocations.ofOutput(write.target()).location();
    if (write.operation() == Operation.REMOVE) {
      drafts.noteEmptied(location);
      Optional<SelfChecker.Outcome> outcome =
          Removals.withColumns(write).map(table -> drafted(table, names));
      if (outcome.isPresent()) {
        drafts.addFallback(outcome.get().draft(), true);
        report.inferred(outcome.get());
      } else {
        unsupported(write.command(), location);
      }
    } else if (write.command().equals("Call")) {
      drafts.addFallback(drafted(write, names).draft(), false);
      unsupported("a procedure's CALL", location);
    } else {
      SelfChecker.Outcome outcome = drafted(write, names);
      drafts.add(outcome.draft());
      report.inferred(outcome);
    }
  }

  private SelfChecker.Outcome drafted(Write write, Names names) {
    return checker.check(Drafter.draft(write, names, report.metadata()), write, names);
  }

  private void unsupported(String what, String location) {
    report.notInferred(
        Status.SKIPPED_UNSUPPORTED,
        location,
        what
            + " changes "
            + location
            + " and has no columns to infer a draft from; enforcement accepts it on a declared output");
  }

  private void isolated(String command, Runnable step) {
    if (REPORTING.get()) {
      return;
    }
    REPORTING.set(true);
    try {
      step.run();
    } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
      failed(command, e);
    } finally {
      REPORTING.remove();
    }
  }
}
