package com.invaract.contract.internal;

import com.invaract.contract.InvalidFileException;
import com.invaract.contract.Position;
import com.invaract.contract.Problem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Collects the problems of one file, so that all are reported at once and none twice. */
public final class ProblemCollector {
  private static final int MOST_ERRORS = 1_000;

  private final Set<Problem> problems = new LinkedHashSet<>();
  private final Set<Position> unread = Collections.newSetFromMap(new IdentityHashMap<>());
  private int errors;

  public void error(Position position, String message) {
    add(Problem.error(position, message));
  }

  public void warning(Position position, String message) {
    add(Problem.warning(position, message));
  }

  public void notChecked(Position position, String message) {
    add(new Problem(Problem.Severity.NOT_CHECKED, message, position));
  }

  /** Reports a value that had to be left out. Later errors at its position are dropped. */
  public void unreadable(Position position, String message) {
    error(position, message);
    unread.add(position);
  }

  /** Keeps a problem, and throws at the thousandth error. */
  public void add(Problem problem) {
    if (unread.contains(problem.position()) || !problems.add(problem)) {
      return;
    }
    if (problem.isError() && ++errors == MOST_ERRORS) {
      List<Problem> found = new ArrayList<>(list());
      found.add(Problem.error(Position.NONE, "stopped after " + MOST_ERRORS + " faults"));
      throw new InvalidFileException(found.stream().filter(Problem::isError).toList());
    }
  }

  /** In the order of their lines. */
  public List<Problem> list() {
    return problems.stream()
        .sorted(
            Comparator.comparing((Problem problem) -> problem.position().file())
                .thenComparingInt(problem -> problem.position().line()))
        .toList();
  }

  public void throwIfAnyError() {
    if (errors > 0) {
      throw new InvalidFileException(list().stream().filter(Problem::isError).toList());
    }
  }
}
