package com.invaract.sparkadapter.internal.guard;

import com.invaract.sparkadapter.internal.Lazy;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.guard.GuardPlan.Handling;
import com.invaract.sparkadapter.internal.guard.UnguardableChecks.Obstacle;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.WritePayload;
import com.invaract.verification.DataQuality;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.spi.Explanation;
import com.invaract.verification.spi.facts.CheckProof;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reports each constraint and check that is neither proved nor possible to check on the rows. */
final class UnguardableConstraints {
  private static final Logger LOG = LoggerFactory.getLogger("com.invaract.Invaract");

  private UnguardableConstraints() {}

  static List<Violation> beyond(Change change, GuardPlan guard, DatasetResolver datasets) {
    if (guard.entries().isEmpty()) {
      return List.of();
    }
    Map<DataQuality, CheckProof> proofs = new HashMap<>();
    guard.verdict().checks().forEach(proof -> proofs.put(proof.toEntry(), proof));
    List<Violation> violations = new ArrayList<>();
    obstacles(change, guard, datasets)
        .forEach(
            (entry, obstacle) -> {
              CheckProof proof = proofs.get(entry);
              String subject =
                  proof != null
                      ? entry.constraint()
                      : "%s of output field '%s'".formatted(entry.constraint(), entry.field());
              String message =
                  "Nothing proves %s, and it can't be guarded: %s."
                      .formatted(subject, obstacle.reason());
              if (proof != null && proof.check().strictness().skippable()) {
                LOG.warn("{} It is not checked.", Explanation.oneLine(message));
              }
              Violation violation =
                  Violation.of(ViolationType.UNVERIFIABLE_WRITE, message, obstacle.remediation())
                      .withLocation(change.target().location())
                      .withPosition(
                          proof == null ? guard.output().position() : proof.check().position());
              violations.add(Rejections.about(entry, change.command(), violation));
            });
    return violations;
  }

  private static Map<DataQuality, Obstacle> obstacles(
      Change change, GuardPlan guard, DatasetResolver datasets) {
    Map<DataQuality, Obstacle> left = new LinkedHashMap<>();
    List<RowChecks.Value> columns;
    if (change.content() instanceof WritePayload.Rows rows) {
      columns = guard.columns(rows);
    } else if (change.content() instanceof WritePayload.RowChange rows) {
      columns = GuardedValues.columns(rows.plan());
    } else {
      Obstacle noRows =
          new Obstacle(
              change.command() + " passes no rows through a query that could check them",
              "Write the rows with an INSERT, MERGE or UPDATE.");
      guard.entries().forEach(entry -> left.put(entry, noRows));
      return left;
    }
    guard.entries().forEach(entry -> left.put(entry, Obstacle.TYPE));
    boolean repeatable =
        !(change.content() instanceof WritePayload.RowChange rows)
            || GuardedValues.canGuard(guard, rows.plan());
    Supplier<Optional<Obstacle>> misplaced =
        new Lazy<>(
            () ->
                QuarantinePlace.obstacle(
                    Objects.requireNonNull(guard.quarantine()), change.target(), datasets));
    for (RowCheck check : guard.checks(columns)) {
      Optional<Obstacle> obstacle =
          repeatable
              ? obstacle(check, change, guard, misplaced)
              : Optional.of(Obstacle.UNREPEATABLE);
      left.compute(check.entry(), (entry, unknown) -> obstacle.orElse(null));
    }
    for (CheckProof proof : guard.datasetChecks()) {
      left.compute(
          proof.toEntry(),
          (entry, unknown) ->
              UnguardableChecks.obstacle(proof, change, guard, columns).orElse(null));
    }
    return left;
  }

  private static Optional<Obstacle> obstacle(
      RowCheck check, Change change, GuardPlan guard, Supplier<Optional<Obstacle>> misplaced) {
    if (guard.handling(check) == Handling.TOLERATE
        && change.content() instanceof WritePayload.RowChange rows
        && !new ChangedRows(rows, guard.names()).isRepeatable(check.columns())) {
      return Optional.of(Obstacle.UNREPEATABLE);
    }
    if (guard.handling(check) != Handling.DIVERT) {
      return Optional.empty();
    }
    boolean cannotDivert =
        change.content() instanceof WritePayload.RowChange rows
            ? new ChangedRows(rows, guard.names()).assignsAny(check.columns())
            : UnguardableChecks.isStream(change);
    return cannotDivert
        ? Optional.of(
            new Obstacle(
                "a stream, a MERGE or an UPDATE can't divert rows to the quarantine",
                "Append or overwrite, for a stream in foreachBatch, or remove the quarantine."))
        : misplaced.get();
  }
}
