package com.invaract.sparkadapter.internal.statement;

import com.invaract.enforcement.spi.Undo;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Takes back this application's commits to one table. */
public record Rollback(TableVersions versions, List<TableCommit> commits) implements Undo {
  /** A stream that only ever deletes must not grow the list without end. */
  private static final int MOST_COMMITS = 10_000;

  @Override
  public Optional<String> statement() {
    return isKnown() ? versions.undoStatement(commits) : Optional.empty();
  }

  @Override
  public Optional<String> run() {
    return isKnown()
        ? versions.undo(commits)
        : Optional.of("it doesn't know all of this application's commits");
  }

  @Override
  public Optional<Undo> mergedWith(Undo next) {
    return next instanceof Rollback later
        ? Optional.of(
            new Rollback(
                versions,
                Stream.concat(commits.stream(), later.commits.stream())
                    .limit(MOST_COMMITS)
                    .toList()))
        : Optional.empty();
  }

  private boolean isKnown() {
    return !commits.isEmpty() && commits.size() < MOST_COMMITS;
  }
}
