package com.invaract.verification.spi.lineage;

import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Step;
import java.util.List;

/** Where a value enters a plan. */
public sealed interface ValueOrigin {

  /**
   * A column of an input, or of the write's own target.
   *
   * @param path the column's name, then those of the members that are taken from it
   * @param trail the columns that carry it from there
   */
  record Stored(Rel leaf, List<String> path, LineagePath trail) implements ValueOrigin {
    /** None for the target's own rows. */
    public List<Read> reads() {
      return leaf.step() instanceof Step.Scan scan ? scan.reads() : List.of();
    }

    public String column() {
      return String.join(".", path);
    }
  }

  /** The path of a file that a scan reads. Only a search for sensitive values finds one. */
  record FilePath(Rel leaf, LineagePath trail) implements ValueOrigin {}

  /** A step that can't be seen into. */
  record Hidden(String kind) implements ValueOrigin {}
}
