package com.invaract.enforcement.spi;

import java.util.Optional;

/** Takes back what this application did to one table. */
public interface Undo {
  /** The statement with which a person does the same; empty if there is none. */
  Optional<String> statement();

  /**
   * Carries it out, unchecked and unreported. After an exception the table's state is unknown.
   *
   * @return empty if it is done; else why nothing was undone, as a clause
   */
  Optional<String> run();

  /** One atomic step that takes back both this change and the next, if there is such a step. */
  default Optional<Undo> mergedWith(Undo next) {
    return Optional.empty();
  }
}
