package com.invaract.sparkadapter.internal.review;

import com.invaract.contract.SaveMode;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.provenance.Provenance;
import com.invaract.sparkadapter.internal.provenance.SourceTracer;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.DirectoryLookup;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.Statement;
import com.invaract.sparkadapter.internal.statement.WritePayload;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Write;
import java.util.ArrayList;
import java.util.List;

/**
 * A statement's effects, sorted into writes to check, refusals and scratch changes.
 *
 * @param writes its changes outside scratch locations
 * @param refusals its commands that can't be checked
 * @param scratch its changes under scratch locations, which no one judges
 */
public record StatementReview(
    List<Entry> writes,
    List<Effect.Refused> refusals,
    List<Effect> scratch,
    CaseSensitivity names) {
  /** One change, in Spark's terms and in the core's. */
  public record Entry(Change change, Write write) {}

  public static StatementReview of(
      Statement statement, Provenance provenance, DatasetResolver datasets) {
    SourceTracer origins = new SourceTracer(provenance, datasets, statement.ctes());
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
                    new DeclaredEffects(
                            verifier.declarations(),
                            provenance::isScratch,
                            provenance.run()::allows,
                            new DirectoryLookup(datasets))
                        .of(statement.effects()))
            .orElse(statement.effects());
    for (Effect effect : effects) {
      if (effect instanceof Effect.Refused refused) {
        DatasetRef target = refused.target();
        if (target != null && provenance.isScratch(target)) {
          review.scratch.add(refused);
        } else {
          review.refusals.add(refused);
        }
      } else if (effect instanceof Change change) {
        review.add(change, new WriteFacts(provenance, origins), provenance);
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

  private void add(Change change, WriteFacts facts, Provenance provenance) {
    if (!provenance.isScratch(change.target())) {
      writes.add(new Entry(change, facts.of(change)));
      return;
    }
    // A table that is pointed at other files no longer has the rows that are known of it.
    scratch.add(
        change.content() instanceof WritePayload.Moved moved
                && change.saveMode() == SaveMode.OVERWRITE
            ? change.withContent(new WritePayload.Adopted(moved.schema()))
            : change);
    if (change.content() instanceof WritePayload.Moved moved
        && !provenance.isScratch(moved.from())) {
      // Renaming a table into scratch drops it, as far as its readers can tell.
      add(Change.removal(change.command(), moved.from()), facts, provenance);
    }
  }
}
