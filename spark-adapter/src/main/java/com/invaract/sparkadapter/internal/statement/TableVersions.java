package com.invaract.sparkadapter.internal.statement;

import java.util.List;
import java.util.Optional;

/** The versions of one table. Each method takes this application's commits to it, at least one. */
public interface TableVersions {
  String ANOTHER_WRITER = "another writer has committed to it";

  /** The SQL that returns to the version before these commits; empty if there is none. */
  Optional<String> undoStatement(List<TableCommit> commits);

  /**
   * Returns to that version, only if the table has had no other commit since, and with a commit
   * that fails if another one comes first.
   *
   * @return empty if it is done; else why nothing was undone
   */
  Optional<String> undo(List<TableCommit> commits);
}
