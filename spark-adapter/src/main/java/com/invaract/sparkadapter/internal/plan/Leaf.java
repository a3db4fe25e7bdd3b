package com.invaract.sparkadapter.internal.plan;

import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.facts.Sources;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.SideDoors;
import java.util.List;

/** What stands behind a plan node at which translation stops. */
public sealed interface Leaf {
  /** Stored data: one read for each path or topic of the node. */
  record Stored(List<Read> reads, SideDoors sideDoors) implements Leaf {
    public Stored(List<Read> reads) {
      this(reads, SideDoors.NONE);
    }
  }

  /**
   * Rows that an earlier plan of this application made.
   *
   * @param origins the plans whose rows are there; empty when no active check needs plans
   */
  record Derived(Sources sources, List<Rel> origins, Alignment alignment, SideDoors sideDoors)
      implements Leaf {}

  /** Rows from a source that can't be seen into, such as an RDD. */
  record Hidden(String kind) implements Leaf {}

  /** How the columns of a {@link Derived} node correspond to those of its origins. */
  enum Alignment {
    /** A checkpoint or micro-batch: the very same rows, column for column. */
    BY_POSITION,
    /**
     * Scratch data that went through storage. A column that differs in type, or that an origin
     * lacks, has unknown values.
     */
    BY_NAME,
    /**
     * The same, read as CSV. That reader goes by position whatever a header says, so a name counts
     * only where it stands as it did in the origin.
     */
    BY_NAME_IN_PLACE
  }
}
