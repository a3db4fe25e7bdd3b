package com.invaract.enforcement.spi;

import com.invaract.verification.spi.dataset.DatasetRef;
import org.jspecify.annotations.Nullable;

/**
 * What a statement does to one dataset as a whole, whether it is declared, scratch or neither.
 *
 * @param command the engine's name for the statement
 * @param target for a rename, the dataset under its new name
 * @param from for a rename, the dataset under its old name; else null
 * @param canBeRestored whether the target keeps versions to which the engine can return
 */
public record DatasetChange(
    Kind kind,
    String command,
    DatasetRef target,
    @Nullable DatasetRef from,
    boolean isView,
    boolean canBeRestored) {
  public DatasetChange {
    if ((kind == Kind.RENAME) != (from != null)) {
      throw new IllegalArgumentException("a rename has an old name, and no other change has");
    }
  }

  /** What becomes of the dataset's rows. */
  public enum Kind {
    /** Makes a dataset that was not there, with a query's rows. */
    CREATE,
    /** Makes a table that was not there, with no rows. */
    CREATE_EMPTY,
    /** Replaces all rows with a query's, or defines a view. The dataset may be new. */
    REPLACE,
    /** Adds rows, and may replace some: an append, a bounded overwrite, a MERGE that inserts. */
    WRITE,
    /** Gives it rows that no query shows: a rollback, other files, a refused command. */
    ADOPT,
    /** An UPDATE, or a MERGE that inserts nothing. */
    UPDATE,
    /** Deletes some rows or partitions. */
    DELETE,
    TRUNCATE,
    DROP,
    RENAME,
    /** Leaves the rows that a reader finds, as a change of columns or a write to a branch does. */
    ALTER;

    /** Whether the target gets rows, and so is no longer half written. */
    public boolean fills() {
      return this == CREATE || this == REPLACE || this == WRITE || this == ADOPT || this == RENAME;
    }

    /** Whether the target is half written until it is filled. So is the old name of a rename. */
    public boolean halfWrites() {
      return this == UPDATE || this == DELETE || this == TRUNCATE || this == DROP;
    }
  }
}
