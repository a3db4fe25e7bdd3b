package com.invaract.sparkadapter.internal.review;

import com.invaract.contract.SaveMode;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.enforcement.spi.run.JobRun;
import com.invaract.sparkadapter.internal.SparkTypes;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.provenance.Provenance;
import com.invaract.sparkadapter.internal.provenance.SourceTracer;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.Statement;
import com.invaract.sparkadapter.internal.statement.WritePayload;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A statement's effects, sorted into writes to check, refusals and scratch changes.
 *
 * @param writes its changes outside scratch locations
 * @param refusals its commands that can't be checked
 * @param scratch the changes that later reads see through: those of scratch, which no one judges,
 *     and those of stages
 */
public record StatementReview(
    List<Entry> writes,
    List<Effect.Refused> refusals,
    List<Effect> scratch,
    CaseSensitivity names) {
  /** One change, in Spark's terms and in the core's. */
  public record Entry(Change change, Write write) {}

  public static StatementReview of(
      Statement statement, Provenance provenance, SourceTracer origins) {
    DatasetResolver datasets = origins.datasets();
    StatementReview review =
        new StatementReview(
            new ArrayList<>(1),
            new ArrayList<>(0),
            new ArrayList<>(0),
            datasets.conf().caseSensitiveAnalysis()
                ? CaseSensitivity.EXACT
                : CaseSensitivity.IGNORE_CASE);
    List<Effect> effects =
        provenance
            .run()
            .verifier()
            .map(
                verifier ->
                    new DeclaredEffects(verifier.declarations(), provenance.run(), origins)
                        .of(statement.effects()))
            .orElse(statement.effects());
    for (Effect effect : effects) {
      if (effect instanceof Effect.Refused refused) {
        DatasetRef target = refused.target();
        boolean isScratch = target != null && provenance.run().roles().isScratch(target);
        if (isScratch || (target != null && provenance.run().roles().isStage(target))) {
          review.scratch.add(refused);
        }
        if (!isScratch) {
          review.refusals.add(refused);
        }
      } else if (effect instanceof Change change) {
        review.add(change, new WriteFacts(provenance, origins), provenance.run());
      } else if (effect instanceof Effect.ViewQuery view) {
        // The entry shows the guard no rows, since none passes through the command.
        review.writes.add(
            new Entry(
                view.overwrite().withContent(new WritePayload.None()),
                new WriteFacts(provenance, origins).of(view.overwrite())));
      }
    }
    return review;
  }

  public boolean isEmpty() {
    return writes.isEmpty() && refusals.isEmpty();
  }

  private void add(Change change, WriteFacts facts, JobRun run) {
    DatasetRef target = change.target();
    WritePayload.Moved moved = change.content() instanceof WritePayload.Moved move ? move : null;
    boolean isScratch = run.roles().isScratch(target);
    boolean isStage = run.roles().isStage(target);
    if (isScratch || isStage) {
      // A table that is pointed at other files no longer has the rows that are known of it.
      scratch.add(
          (moved != null && change.saveMode() == SaveMode.OVERWRITE)
              ? change.withContent(new WritePayload.Adopted(moved.schema()))
              : change);
    }
    boolean isFree =
        isScratch || isSwapStep(change, run) || (isStage && change.operation() == Operation.REMOVE);
    if (!isFree) {
      Change judged = arrivalOfStage(change, run).orElse(change);
      writes.add(new Entry(judged, facts.of(judged)));
    }
    if (moved != null && (isFree || isStage) && !run.roles().isScratch(moved.from())) {
      // Renaming a table into scratch drops it, as far as its readers can tell.
      add(Change.removal(change.command(), moved.from()), facts, run);
    }
  }

  /** Whether it renames an output to a backup, or drops a backup. */
  private static boolean isSwapStep(Change change, JobRun run) {
    return run.roles().isBackup(change.target())
        && (DatasetChanges.isDrop(change)
            || DatasetChanges.oldName(change).filter(run.roles()::isOutput).isPresent());
  }

  /** A stage's rows have had their check. What is left is its table, which replaces the output. */
  private static Optional<Change> arrivalOfStage(Change change, JobRun run) {
    if (!(change.content() instanceof WritePayload.Moved moved)
        || DatasetChanges.oldName(change).filter(run.roles()::isStage).isEmpty()
        || !run.roles().isOutput(change.target())) {
      return Optional.empty();
    }
    return Optional.of(
        change
            .withContent(new WritePayload.Kept(SparkTypes.members(moved.schema())))
            .withSaveMode(SaveMode.OVERWRITE));
  }
}
