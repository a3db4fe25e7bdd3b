package com.invaract.sparkadapter.internal.statement;

import com.invaract.verification.spi.facts.Operation;

/** A write that the calling thread is carrying out, to which a table format reports its commit. */
public interface RunningWrite {
  Operation operation();

  /** Whether it may delete rows. Replacing a row with its updated form doesn't count. */
  boolean mayDeleteRows();

  /** The first commit is the write's own. Later ones are upkeep, such as a compaction. */
  void report(WriteCounts outcome);

  /** Told of every commit, upkeep included. */
  default void committed(TableCommit commit) {}
}
