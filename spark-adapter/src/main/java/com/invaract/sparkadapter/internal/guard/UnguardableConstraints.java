package com.invaract.sparkadapter.internal.guard;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.plan.RowChangePlan;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.WritePayload;
import com.invaract.verification.DataQuality;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.spi.WriteVerdict;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reports each constraint that is neither proved nor possible to check on the rows. */
final class UnguardableConstraints {
  private UnguardableConstraints() {}

  static List<Violation> beyond(Change change, WriteVerdict verdict, GuardPlan unproved) {
    if (unproved.entries().isEmpty()) {
      return List.of();
    }
    List<RowCheck> checks = List.of();
    String reason = change.command() + " passes no rows through a query that could check them";
    String remediation = "Write the rows with an INSERT, MERGE or UPDATE.";
    if (change.content() instanceof WritePayload.Rows
        || change.content() instanceof WritePayload.RowChange) {
      reason =
          "it has no meaning for the type that is written, or only the table computes the value";
      remediation = "Correct the constraint or the field's type, or have the job write the column.";
    }
    if (change.content() instanceof WritePayload.Rows rows) {
      checks = unproved.checks(rows);
    } else if (change.content() instanceof WritePayload.RowChange rows
        && GuardedValues.canGuard(unproved, rows.plan())) {
      checks = unproved.checks(columns(rows.plan()));
    } else if (change.content() instanceof WritePayload.RowChange) {
      reason = "the statement assigns a value that would differ if it were computed twice";
      remediation = "Compute the value in the source of a MERGE, and assign that column.";
    }
    Set<DataQuality> left = new LinkedHashSet<>(unproved.entries());
    checks.forEach(check -> left.remove(check.entry()));
    List<Violation> violations = new ArrayList<>();
    for (DataQuality entry : left) {
      violations.add(
          Violation.of(
                  ViolationType.UNVERIFIABLE_WRITE,
                  "Nothing proves %s of output field '%s', and it can't be guarded: %s."
                      .formatted(entry.constraint(), entry.field(), reason),
                  remediation)
              .withLocation(change.target().location())
              .withColumn(entry.field())
              .withValues(entry.constraint(), change.command())
              .withPosition(verdict.outputs().get(0).position()));
    }
    return violations;
  }

  /** Every column that the table has or gets. */
  private static List<RowChecks.Value> columns(RowChangePlan plan) {
    Stream<RowChecks.Value> assigned =
        plan.actions().stream()
            .flatMap(action -> action.settings().stream())
            .map(setting -> new RowChecks.Value(setting.path().get(0), setting.value()));
    return Stream.concat(
            assigned,
            Scala.list(plan.target().output()).stream()
                .map(column -> new RowChecks.Value(column.name(), column)))
        .toList();
  }
}
