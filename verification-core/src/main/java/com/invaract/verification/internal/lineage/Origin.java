package com.invaract.verification.internal.lineage;

import com.invaract.verification.internal.facts.Read;
import com.invaract.verification.internal.plan.Rel;
import com.invaract.verification.internal.plan.Step;
import java.util.List;

/** Where a value enters a plan. */
public sealed interface Origin {

  /**
   * A column of an input, or of the write's own target.
   *
   * @param path the column's name, then those of the members that are taken from it
   * @param trail the columns that carry it from there
   */
  record Stored(Rel leaf, List<String> path, Trail trail) implements Origin {
    /** None for the target's own rows. */
    public List<Read> reads() {
      return leaf.step() instanceof Step.Scan scan ? scan.reads() : List.of();
    }

    public String column() {
      return String.join(".", path);
    }
  }

  /** The path of a file that a scan reads. Only a search for sensitive values finds one. */
  record FilePath(Rel leaf, Trail trail) implements Origin {}

  /** A step that can't be seen into. */
  record Hidden(String kind) implements Origin {}
}
