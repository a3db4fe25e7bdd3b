package com.invaract.sparkadapter.internal.guard;

import com.invaract.contract.Position;
import com.invaract.contract.Tolerance;
import com.invaract.sparkadapter.internal.Lazy;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.DataQuality;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.spi.Explanation;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Words the errors that stop one write because of its rows. */
record Rejections(GuardPlan guard) {
  /** For each check, what fails the task that meets a bad row. */
  Function<RowCheck, BadRowHandler> inTasks() {
    Supplier<String> preface =
        new Lazy<>(() -> explain(List.of(), "A row was stopped, and the write with it."));
    return check ->
        new BadRowRejection(
            guard.declared().contract().reference(),
            preface.get(),
            guard.verdict().write().target().location(),
            check.entry().field(),
            check.entry().constraint(),
            check.position(),
            check.shown());
  }

  ContractViolationException of(List<Violation> violations) {
    return new ContractViolationException(
        explain(violations, "Its rows were checked, and none was written."),
        VerificationResult.of(guard.declared().contract().reference(), violations),
        null);
  }

  Violation violation(String message, String remediation, Position position) {
    return Violation.of(ViolationType.RUNTIME_DATA_QUALITY_VIOLATION, message, remediation)
        .withLocation(guard.verdict().write().target().location())
        .withPosition(position);
  }

  /** Empty while so many bad rows are within the check's tolerance. */
  Optional<Violation> pastTolerance(RowCheck check, long bad, long rows) {
    Tolerance tolerance = check.strictness().tolerance();
    if (bad <= tolerance.limit(rows)) {
      return Optional.empty();
    }
    String message =
        "%s of %s break %s, and the tolerance is %s."
            .formatted(bad, count(rows), check.name(), tolerance);
    return Optional.of(
        about(
            check.entry(), count(bad), violation(message, BadRowRejection.FIX, check.position())));
  }

  static Violation about(DataQuality entry, String actual, Violation violation) {
    return violation
        .withColumn(entry.field().isEmpty() ? null : entry.field())
        .withValues(entry.constraint(), actual);
  }

  static String count(long rows) {
    return rows + (rows == 1 ? " row" : " rows");
  }

  private String explain(List<Violation> violations, String outcome) {
    return Explanation.of(
        guard.declared(),
        List.of(guard.verdict()),
        violations,
        outcome + guard.run().halfWrittenNote());
  }
}
