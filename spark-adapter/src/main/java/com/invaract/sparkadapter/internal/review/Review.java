package com.invaract.sparkadapter.internal.review;

import com.invaract.contract.internal.Names;
import com.invaract.sparkadapter.internal.dataset.Datasets;
import com.invaract.sparkadapter.internal.provenance.Origins;
import com.invaract.sparkadapter.internal.provenance.Provenance;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Content;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.Statement;
import com.invaract.verification.internal.facts.DatasetRef;
import com.invaract.verification.internal.facts.Operation;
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
    for (Effect effect : statement.effects()) {
      if (effect instanceof Effect.Refused refused) {
        DatasetRef target = refused.target();
        if (target != null && provenance.isScratch(target)) {
          review.scratch.add(refused);
        } else {
          review.refusals.add(refused);
        }
      } else if (effect instanceof Change change) {
        review.add(change, new WriteFacts(provenance, origins), provenance);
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
    scratch.add(change);
    if (change.content() instanceof Content.Moved moved && !provenance.isScratch(moved.from())) {
      // To those who read it, a table that moves to scratch is dropped.
      add(
          new Change(
              Operation.REMOVE,
              change.command(),
              moved.from(),
              new Content.None(),
              null,
              null,
              null,
              false,
              false),
          facts,
          provenance);
    }
  }
}
