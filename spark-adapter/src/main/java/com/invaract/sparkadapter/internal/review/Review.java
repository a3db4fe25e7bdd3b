package com.invaract.sparkadapter.internal.review;

import com.invaract.contract.SaveMode;
import com.invaract.contract.internal.Names;
import com.invaract.sparkadapter.internal.dataset.Datasets;
import com.invaract.sparkadapter.internal.provenance.Origins;
import com.invaract.sparkadapter.internal.provenance.Provenance;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Content;
import com.invaract.sparkadapter.internal.statement.Directories;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.Statement;
import com.invaract.verification.internal.facts.DatasetRef;
import com.invaract.verification.internal.facts.Write;
import java.util.ArrayList;
import java.util.List;

/**
 * One statement, ready to be judged.
 *
 * @param writes its changes outside scratch locations
 * @param refusals its commands that can't be checked
 * @param scratch its changes under scratch locations, which no one judges
 */
public record Review(
    List<Entry> writes, List<Effect.Refused> refusals, List<Effect> scratch, Names names) {
  /** One change, in Spark's terms and in the core's. */
  public record Entry(Change change, Write write) {}

  public static Review of(Statement statement, Provenance provenance, Datasets datasets) {
    Origins origins = new Origins(provenance, datasets, statement.ctes());
    Review review =
        new Review(
            new ArrayList<>(1),
            new ArrayList<>(0),
            new ArrayList<>(0),
            datasets.conf().caseSensitiveAnalysis() ? Names.EXACT : Names.IGNORE_CASE);
    List<Effect> effects =
        provenance
            .run()
            .verifier()
            .map(
                verifier ->
                    new DeclaredEffects(
                            verifier.declarations(),
                            provenance::isScratch,
                            new Directories(datasets))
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
                view.overwrite().withContent(new Content.None()),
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
        change.content() instanceof Content.Moved moved && change.saveMode() == SaveMode.OVERWRITE
            ? change.withContent(new Content.Adopted(moved.schema()))
            : change);
    if (change.content() instanceof Content.Moved moved && !provenance.isScratch(moved.from())) {
      // To those who read it, a table that moves to scratch is dropped.
      add(Change.removal(change.command(), moved.from()), facts, provenance);
    }
  }
}
