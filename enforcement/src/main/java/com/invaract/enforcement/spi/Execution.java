package com.invaract.enforcement.spi;

import java.util.Optional;

/** An engine's handle on the running of one statement. */
public interface Execution {
  /** For an engine that doesn't tell how statements end. */
  Execution UNKNOWN =
      new Execution() {
        @Override
        public void follow() {}

        @Override
        public Progress progress() {
          return Progress.FAILED;
        }

        @Override
        public Optional<Undo> undo(DatasetChange change) {
          return Optional.empty();
        }
      };

  /** How far a statement has come. */
  enum Progress {
    RUNNING,
    COMPLETED,
    /** It may have done part of its work. */
    FAILED,
    /** It never started, or found nothing to change. */
    CHANGED_NOTHING
  }

  /** Called once, before the statement runs, if the run will ask how it went. */
  void follow();

  /** A statement whose caller has regained control is never {@code RUNNING}. */
  Progress progress();

  /** How to take back one of the completed statement's changes; empty if there is no way. */
  Optional<Undo> undo(DatasetChange change);
}
