package com.invaract.contract;

import com.invaract.contract.internal.CompatibilityMode;
import com.invaract.contract.internal.diff.ContractDiff;
import com.invaract.contract.internal.diff.VersionBump;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Classifies each change between two versions of a contract, and checks the version number. */
public final class ContractCompatibility {
  private ContractCompatibility() {}

  /** How much a change matters, least first. */
  public enum Level {
    /** Nothing that is checked has changed. */
    PATCH,
    /** What relied on the old contract still works. */
    MINOR,
    /** A producer or a consumer may stop working. It needs a new major version. */
    BREAKING
  }

  /**
   * One difference.
   *
   * @param position in the new contract, or in the old one for something that was removed
   */
  public record Change(Level level, String message, Position position) {}

  /**
   * Every difference.
   *
   * @param versionProblem why the new version number does not suit the changes; empty when it does
   */
  public record Report(List<Change> changes, Optional<Problem> versionProblem) {
    public Report {
      changes = List.copyOf(changes);
    }

    /** The level of the greatest change; empty when nothing has changed. */
    public Optional<Level> level() {
      return changes.stream().map(Change::level).max(Comparator.naturalOrder());
    }
  }

  /**
   * The breaking changes that a {@code compatibility} rule forbids, whatever the version number. A
   * rule of either version counts, so a change can't pass by also removing the rule.
   */
  public static List<Change> forbidden(Contract older, Contract newer) {
    Set<Change> forbidden = new LinkedHashSet<>();
    for (Rule rule : Stream.concat(older.rules().stream(), newer.rules().stream()).toList()) {
      if (CompatibilityMode.of(rule).filter(mode -> mode.forbidsBreakingChanges()).isPresent()) {
        forbidden.addAll(
            rule.outputs().isEmpty()
                ? ContractDiff.between(older, newer)
                : ContractDiff.ofOutputs(older, newer, rule.outputs()));
      }
    }
    return forbidden.stream().filter(change -> change.level() == Level.BREAKING).toList();
  }

  public static Report compare(Contract older, Contract newer) {
    List<Change> changes = ContractDiff.between(older, newer);
    Optional<Level> level = new Report(changes, Optional.empty()).level();
    return new Report(
        changes,
        VersionBump.fault(older.version(), newer.version(), level)
            .map(message -> Problem.error(newer.position().of("version"), message)));
  }
}
