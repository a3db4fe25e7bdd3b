package com.invaract.sparkadapter.internal.statement;

import com.invaract.verification.spi.facts.Operation;

/** A write that the calling thread is carrying out, to which a table format reports its commit. */
public interface RunningWrite {
  Operation operation();

  /** Whether it may delete rows, other than to replace them by updated ones. */
  boolean mayDeleteRows();

  /** The first commit is the write's own. Later ones are upkeep, such as a compaction. */
  void report(WriteCounts outcome);
}
